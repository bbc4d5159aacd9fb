traits:
  pure: Has no effect but its results, which depend on its operands and attributes alone.
  commutative: Its two operands can change places.
  open_sizes: Its operands share a type but for sizes that one of them leaves open. Its result has the first one's.
  same_element_type:
    summary: Its operands and results have one type of element. A scalar is its own.
    requires: {elements_agree(self.operands + self.results): needs one element type for all operands and results}
  same_rank:
    summary: Those of its operands and results that have a rank have the same one.
    requires: {ranks_agree(self.operands + self.results): needs one rank for all operands and results}
  same_sizes:
    summary: Its operands and results have one shape, as far as their sizes are known.
    requires: {sizes_agree(self.operands + self.results): needs one shape for all operands and results}
  constant: Has no operands, and its result is its attribute `value`.
  approximate: Devices come close to its `computes` or its fold, so only `-O` takes that for its value.
  undefined: Has no operands, and its result may be any value.
  selects: Its result is its second operand if the first is true, and else the third.
  terminator: Ends a block.
  jump: Goes to its one successor, whatever happens.
  multiway: Chooses among its successors by a number. The first is the default.
  bare_successors:
    summary: Hands no values to its successors, so the generic syntax states no sizes for them.
    verify: verify_bare_successors
  isolated: Nothing inside it uses a value from outside.
  graph: Inside it, a use may come before its definition.
  no_terminator: Its one block needs no terminator.
  symbol_table: The symbols directly inside it have different names.
  symbol:
    summary: Where it has a name, it stands directly inside a symbol table.
    verify: verify_symbol
  sealed: Passes leave what is inside it as it is.
  block_local: Its result may be used only in its own block.
  names_blocks: Refers to blocks by number, so passes keep its function's control flow.
  exit_target: Early exits inside it may go to its blocks.
  affine_scope: Inside it, affine ops may take its own values and those around it as symbols.
  needs_scope: Which operands it may take depends on the `affine_scope` around it.
  combines_in_parallel: Writes into its second operand, a shared output of an `scf.forall`.
  no_properties: The generic syntax has all its attributes in the dictionary.
  function:
    summary: Has a `function_type`, which its entry block's arguments match.
    verify: verify_function
  attributions: A function whose entry block has further arguments, for memory that it owns.
  returns:
    summary: Hands its operands to the caller of the function around it.
    verify: verify_return
  implied_terminator<op>:
    summary: Its regions end in this op, which text leaves out where it says nothing.
    verify: verify_implied_terminator
  same_operand_sizes:
    summary: Its lists of operands have one size, so the generic syntax states none.
    verify: verify_same_operand_sizes
  same_result_sizes: Its lists of results have one size, so the generic syntax states none.
  parent<ops>:
    summary: Stands directly inside one of these ops.
    verify: verify_parent
  nested_in<ops>:
    summary: Stands inside one of these ops, at any depth.
    verify: verify_nested_in

families:
  function:
    attributes:
      sym_name: String
      function_type: AFunctionType
      arg_attrs: optional<DictionaryArray>
      res_attrs: optional<DictionaryArray>
    regions: {body: region}
    traits: [function, isolated]
    implements: [function]
  call:
    operands: {arguments: variadic<Any>}
    attributes:
      callee: Symbol
      arg_attrs: optional<DictionaryArray>
      res_attrs: optional<DictionaryArray>
    format: "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"
    verify: [verify_call]
  yields_values:
    operands: {values: variadic<Any>}
    traits: [terminator]
    format: "attr-dict ($values^ `:` type($values))?"
