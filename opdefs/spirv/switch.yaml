summary: A branch to one of many blocks.
hooks: [spvdialect.hooks.spirv.switch]

ops:
  Switch:
    summary: Goes to the block of the literal that equals the selector, or else to the default.
    operands: {selector: Int}
    attributes: {literals: optional<DenseAttr>}
    successors: {default_target: block, targets: variadic<block>}
    traits: [terminator, in_function, multiway]
    effects: [none]
    implements: [branch]
    requires:
      case_count(literals) == len(targets):
        number of literals ({case_count(literals)}) should match number of targets ({len(targets)})
      literals.type.element == selector:
        "'selector' type ('{selector}') should match literals type ('{literals.type.element}')"
      not present(repeated_bits(literals)): has the literal {repeated_bits(literals)} twice
    syntax: switch
    encoding: switch
