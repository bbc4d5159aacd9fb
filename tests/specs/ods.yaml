# Twins of ops that MLIR has: with `ods.` for the dialect's name, mlir-opt judges their text.
ops:
  yield: {family: yields_values}
  condition:
    operands: {condition: i1, args: variadic<Any>}
    traits: [terminator]
    format: "`(` $condition `)` attr-dict ($args^ `:` type($args))?"
  for:
    vars: {T: IndexOrSignless}
    operands: {lowerBound: T, upperBound: T, step: T, inits: variadic<Any>}
    attributes: {unsignedCmp: UnitAttr}
    results: {outputs: variadic<inits>}
    regions: {body: block}
    arguments: {body: {counter: T, carried: variadic<inits>}}
    traits: [implied_terminator<yield>]
    infer: {counter: index}
    format: >-
      (`unsigned` $unsignedCmp^)? $counter `=` $lowerBound `to` $upperBound `step` $step
      (`iter_args` `` custom<Assignments>($carried, $inits)^
      `->` custom<ParenthesizedTypes>(type($outputs)))?
      (` ` ` ` `:` type($counter)^)? $body attr-dict
  if:
    operands: {condition: i1}
    results: {outputs: variadic<Any>}
    regions: {then: block, otherwise: optional<block>}
    traits: [implied_terminator<yield>]
    format: >-
      $condition (`->` custom<ParenthesizedTypes>(type($outputs))^)? $then (`else` $otherwise^)?
      attr-dict
  while:
    operands: {inits: variadic<Any>}
    results: {outputs: variadic<Any>}
    regions: {before: block, after: block}
    arguments: {before: {carried: variadic<inits>}, after: {passed: variadic<outputs>}}
    format: >-
      (custom<Assignments>($carried, $inits)^)? `:` functional-type($inits, $outputs)
      $before `do` $after attr-dict-with-keyword
  subview:
    operands:
      {source: Any, offsets: variadic<index>, sizes: variadic<index>, strides: variadic<index>}
    attributes:
      static_offsets: IndexList(offsets)
      static_sizes: IndexList(sizes)
      static_strides: IndexList(strides)
    results: {result: Any}
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets)
      custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides)
      attr-dict `:` type($source) `to` type($result)
  delinearize_index:
    operands: {linear: index, basis: variadic<index>}
    attributes: {static_basis: IndexList(basis)}
    results: {indices: variadic<index>}
    format: >-
      $linear `into`
      custom<DynamicIndexList>($basis, $static_basis, "{}", "::mlir::AsmParser::Delimiter::Paren")
      attr-dict `:` type($indices)
  extract_strided_metadata:
    operands: {source: Any}
    results: {base: Any, offset: index, sizes: variadic<index>, strides: variadic<index>}
    traits: [same_result_sizes]
    result_hint: "%base_buffer, %offset, %sizes, %strides"
    format: "$source `:` type($source) `->` type(results) attr-dict"
  distinct_objects:
    operands: {inputs: variadic<Any>}
    results: {outputs: variadic<inputs>}
    format: "$inputs attr-dict `:` type($inputs)"
  print:
    operands: {source: optional<Any>}
    attributes: {punctuation: Punctuation = newline, stringLiteral: optional<String>}
    format: >-
      ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation)
      attr-dict

  transpose:
    operands: {vector: AnyVector}
    attributes: {permutation: DenseI64Array}
    results:
      result: AnyVector = vector.replace(shape=[vector.shape[n] for n in permutation])
    requires: {is_permutation(permutation): needs a permutation}
    format: "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)"
  to_elements:
    operands: {source: AnyVector}
    results: {elements: "variadic<Any> = [source.element] * product(source.shape)"}
    format: "$source attr-dict `:` type($source)"

  # These have no twin.
  mask:
    attributes: {sizes: DenseI64Array, width: optional<I32>}
    results:
      result: "= VectorType(sizes[::-1] + [2], IntegerType(width) if present(width) else i1)"
    format: $sizes attr-dict
    constructors:
      square(int side): {sizes: "[side, side]"}
      like(VectorType other, int width): {sizes: other.shape}
  func:
    family: function
    arguments: {body: {inputs: variadic<Any>}}
    format: >-
      symbol($sym_name) ``
      custom<FunctionSignature>($inputs, type($inputs), $function_type, $arg_attrs, $res_attrs)
      attr-dict-with-keyword ($body^)?
  paint:
    operands: {tile: TileType, other: TileType}
    attributes:
      brush: optional<BrushAttr>
      label: String = "plain"
      sizes: DenseI64Array = [1, 2]
      alpha: F32 = 0.5
      edges: Edges = top | left
      rank: optional<Rank>
      other_rank: optional<Rank>
    format: >-
      $tile `,` $other (`with` $brush^)? (`at` $alpha^)? (keyword($rank)^)?
      (`or` quoted($other_rank)^)? attr-dict
      `:` type($tile) `,` qualified(type($other))
  map:
    operands: {inputs: variadic<AnyVector>}
    attributes: {callee: Symbol}
    regions: {body: block}
    requires:
      arguments(body) == [each.element for each in inputs if each.rank == 1]: takes elements
      signature(symbol(callee)).inputs == yielded(body)[1:]: "cannot call {symbol(callee).name}"
      all(a.length <= b.length for a, b in zip(inputs, inputs[1:])): must grow
      not any(op is print for op in ops(body)): cannot print
  peek:
    operands: {value: Any}
    requires:
      parent is ods.for implies value in parent.carried: needs a carried type
      parent.parent is function: is too deep
  split:
    operands: {first: variadic<Any>, second: variadic<Any>}
    results: {left: variadic<Any>, middle: optional<Any>, right: variadic<Any>}
    format: >-
      `[` $first `]` `[` $second `]` attr-dict `:` `(` type(operands) `)`
      `->` `[` type($left) `]` `[` type($middle) `]` `[` type($right) `]`
  zip:
    operands: {first: variadic<Any>, second: variadic<Any>}
    traits: [same_operand_sizes]
    format: "`(` $first `)` `(` $second `)` attr-dict `:` functional-type(operands, results)"
  nest:
    operands: {lists: variadic<variadic<Any>>}
    attributes: {sizes: Segments(lists)}
    format: "`[` $lists `]` attr-dict `:` `[` type($lists) `]`"
  tile:
    operands: {sizes: variadic<Any>}
    attributes: {static_sizes: IndexList(sizes), scalable: DenseBoolArray}
    format: custom<DynamicIndexList>($sizes, $static_sizes, $scalable, type($sizes)) attr-dict
  flags: {operands: {bits: variadic<i1>}, format: "(`(` $bits^ `)`)? attr-dict"}
  typed_flags:
    operands: {bits: variadic<i1>}
    results: {result: Any}
    format: "(`(` $bits^ `)`)? type($result) attr-dict"
  lock:
    operands: {timeout: optional<i32>}
    attributes: {shared: UnitAttr, depth: I32 = 1, label: optional<String>}
    format: >-
      (`shared` $shared^) : (`alone`)? (`forever`) : (`for` $timeout^)? `,` `now` prop-dict
      attr-dict
  pass:
    operands: {values: variadic<Any>}
    format: "`(` custom<TypedValues>($values, type($values)) `)` `\\n` attr-dict"

types:
  Tile:
    parameters: {shape: list<int>, element: type, brush: optional<BrushAttr>}
    format: "`<` custom<Shape>($shape, $element) (`,` $brush^)? `>`"
  MmaMatrix:
    parameters: {shape: list<int>, element: FloatType, operand: string}
    format: "`<` custom<Shape>($shape, $element) `,` $operand `>`"

attributes:
  Brush:
    parameters: {width: int = 1, dashes: list<int>, round: bool = false}
    format: "`<` (`[` $dashes^ `]`) : (`solid`)? (`,` struct($width, $round)^)? `>`"
  Pen: {parameters: {color: string, width: int = 1}, format: params}
  LoopDimMap:
    parameters: {processor: Processor, map: AffineMap, bound: AffineMap}
    format: "`<` struct($processor, custom<BareMap>($map), custom<BareMap>($bound)) `>`"
  Thread: {parameters: {thread: Processor}, format: "`<` params `>`"}
  SelectObject: {parameters: {target: optional<attribute>}, format: "(`<` $target^ `>`)?"}
  KernelTable:
    parameters: {kernels: list<KernelAttr>}
    format: "`<` (`[` qualified($kernels)^ `]`)? `>`"
  Kernel:
    mnemonic: kernel_metadata
    parameters:
      name: string
      function_type: type
      arg_attrs: optional<ArrayAttr>
      metadata: optional<DictionaryAttr>
    format: "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"

enums:
  Processor: {cases: {x: 0, block_x: 1}}
  Edges: {flags: true, cases: {none: 0, top: 1, bottom: 2, ends: 3, left: 4}}
  Rank: {cases: {one: 1, two: 2}, spellings: {two: 2d}}
  Punctuation:
    mnemonic: punctuation
    cases: {no_punctuation: 0, newline: 1, comma: 2, open: 3, close: 4}
