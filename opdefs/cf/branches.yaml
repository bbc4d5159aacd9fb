summary: Branches between the blocks of a region.
hooks: [spvdialect.hooks.cf.switch]

families:
  branch: {traits: [terminator], effects: [none]}

ops:
  br:
    family: branch
    class: BranchOp
    summary: Goes to another block.
    successors: {dest: block}
    traits: [jump]
    implements: [branch]
    format: "$dest attr-dict"
  cond_br:
    family: branch
    class: CondBranchOp
    summary: Goes to one of two blocks. The weights tell how likely each is.
    operands: {condition: i1}
    attributes: {branch_weights: optional<DenseI32Array>}
    successors: {true_dest: block, false_dest: block}
    implements: {branch: {selector: condition}}
    requires:
      len(branch_weights) in [0, 2]: needs a weight for each of its 2 successors, but has {len(branch_weights)}
      len(branch_weights) == 0 or any(weight != 0 for weight in branch_weights): branch weights cannot both be zero
    format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` $true_dest `,` $false_dest attr-dict"
  switch:
    family: branch
    summary: Goes to the block of the first case that equals a value, or else to the default.
    operands: {flag: AnyInteger}
    attributes: {case_values: optional<DenseAttr>}
    successors: {default_destination: block, case_destinations: variadic<block>}
    traits: [multiway]
    implements: {branch: {selector: flag}}
    requires:
      case_count(case_values) == len(case_destinations):
        has {case_count(case_values)} case values for {len(case_destinations)} cases
      case_values.type.element == flag: compares '{flag}' with cases of the type '{case_values.type.element}'
    syntax: cf_switch
  assert:
    summary: Stops the program with a message unless a condition holds.
    operands: {arg: i1}
    attributes: {msg: String}
    effects: [volatile]
    format: "$arg `,` $msg attr-dict"
