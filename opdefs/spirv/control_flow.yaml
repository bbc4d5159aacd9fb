summary: Branches, structured constructs, early exits, calls and returns.
hooks: [spvdialect.hooks.spirv.control_flow, spvdialect.hooks.spirv.switch]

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
  ends_invocation: {family: final, effects: [reads, volatile]}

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

  mlir.label:
    summary: Numbers its block, so that a `spirv.mlir.merge_hint` can name it.
    attributes: {number: I32}
    traits: [names_blocks]
    effects: [volatile]
    format: "$number attr-dict"
  mlir.merge_hint:
    summary: A merge instruction in a function whose control flow is not structured.
    description: >-
      It stands before its block's terminator. `labels` are the merge block and, for a loop,
      the continue target; `control` is the mask and its parameters.
    attributes: {labels: DenseI32Array, control: DenseI32Array}
    traits: [names_blocks]
    effects: [volatile]
    verify: [verify_merge_hint]
    format: "$labels `control` $control attr-dict"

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
  Kill: {family: ends_invocation, summary: Discards the fragment and ends its invocation.}
  TerminateInvocation: {family: ends_invocation, summary: Discards the fragment and ends its invocation.}
  KHR.IgnoreIntersection: {family: ends_invocation, summary: Rejects the hit and ends the any-hit shader.}
  KHR.TerminateRay: {family: ends_invocation, summary: Accepts the hit and ends the ray's traversal.}
  KHR.Abort:
    summary: Stops the shader with a message.
    operands: {message: Object}
    attributes: {message_type: AType}
    requires:
      logically_matches(message_type, message):
        the message's type '{message}' may differ from '{message_type}' only in layout and decorations
    layout: [message_type, message]
    traits: [terminator]
    effects: [reads, volatile]

structural:
  OpLabel: a block
  OpPhi: a block argument
