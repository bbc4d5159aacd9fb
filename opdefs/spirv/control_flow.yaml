summary: Branches, structured constructs, early exits, calls and returns.
hooks: [spvdialect.hooks.spirv.control_flow]

traits:
  loop: Its second block is the header, its second-to-last continues, and its last merges.
  selection: Its first block chooses, and its last merges.
  merge: Ends a construct, whose results are its operands.
  unreached: Control never gets to it.

families:
  construct:
    results: {outputs: variadic<Any>}
    regions: {body: region}
    traits: [in_function, exit_target]
    syntax: construct
    encoding: module
  # What leaves a construct is volatile: without an effect, the construct would look removable.
  early_exit: {family: yields_values, effects: [volatile], verify: [verify_exit]}
  final: {traits: [terminator, in_function], effects: [volatile], format: attr-dict}

ops:
  Branch:
    summary: Goes to another block.
    successors: {target: block}
    traits: [terminator, in_function, jump]
    effects: [none]
    implements: [branch]
    format: "$target attr-dict"
  BranchConditional:
    summary: Goes to one of two blocks. The weights tell how likely each is.
    operands: {condition: i1}
    attributes: {branch_weights: optional<U32Array>}
    successors: {true_target: block, false_target: block}
    traits: [terminator, in_function]
    effects: [none]
    implements: {branch: {selector: condition}}
    requires:
      present(branch_weights) implies len(branch_weights) == 2: must have exactly two branch weights
      present(branch_weights) implies sum(branch_weights) > 0: branch weights cannot both be zero
    format: "$condition (custom<weights>($branch_weights)^)? `,` $true_target `,` $false_target"

  mlir.selection:
    family: construct
    summary: A structured `if` or `switch`.
    description: >-
      The first block ends in the branch that chooses. The last is the merge block,
      and holds only `spirv.mlir.merge`.
    aliases: [selection]
    attributes: {selection_control: SelectionControl = None}
    traits: [selection]
    effects: [nested]
    implements: [choice]
    verify: [verify_selection]
    instruction: OpSelectionMerge
    example: |
      func.func @pick(%c: i1, %a: i32, %b: i32) -> i32 {
        %r = spirv.mlir.selection -> i32 {
          spirv.BranchConditional %c, ^yes, ^merge(%b : i32)
        ^yes:
          spirv.Branch ^merge(%a : i32)
        ^merge(%v: i32):
          spirv.mlir.merge %v : i32
        }
        return %r : i32
      }
  mlir.loop:
    family: construct
    summary: A structured loop.
    description: >-
      The first block only branches to the second, the header. The second-to-last is the continue
      target, which alone branches back to the header. The last is the merge block, and holds only
      `spirv.mlir.merge`. `loop_parameters` are the literals that the bits of the control take.
    aliases: [loop]
    attributes: {loop_control: LoopControl = None, loop_parameters: optional<U32Array>}
    traits: [loop]
    effects: [nested, may_not_end]
    implements: [loop]
    verify: [verify_loop]
    instruction: OpLoopMerge
  mlir.merge:
    family: yields_values
    summary: Ends a selection or loop, and gives it its results.
    aliases: [_merge]
    traits: [merge, "parent<mlir.selection, mlir.loop>"]
    effects: [none]
    implements: [yield]
    verify: [verify_merge]
  mlir.break:
    family: early_exit
    summary: Goes to the merge block of the innermost loop, with that block's arguments.
    traits: [nested_in<mlir.loop>]
    exit_target: loop_merge
  mlir.continue:
    family: early_exit
    summary: Goes to the continue target of the innermost loop, with that block's arguments.
    traits: [nested_in<mlir.loop>]
    exit_target: loop_continue
  mlir.switch_break:
    family: early_exit
    summary: Goes to the merge block of the innermost switch, with that block's arguments.
    exit_target: switch_merge

  FunctionCall:
    family: call
    summary: Calls a function by name.
    results: {return_value: optional<Object>}
    traits: [in_function]
    implements: {call: {outputs: return_value}}
    layout: [callee, arguments]
  Return:
    family: final
    summary: Returns from a function without a result.
    traits: [returns]
    implements: [return]
  ReturnValue:
    family: final
    summary: Returns a value from a function.
    operands: {value: Object}
    traits: [returns]
    implements: {return: {values: value}}
    format: "$value attr-dict `:` type($value)"
  Unreachable:
    family: final
    summary: Promises that control never gets here.
    traits: [unreached]

structural:
  OpLabel: a block
  OpPhi: a block argument
