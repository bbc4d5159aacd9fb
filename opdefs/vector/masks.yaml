summary: Masks, which turn lanes off.
hooks: [spvdialect.hooks.vector.masks]

traits:
  maskable: May stand in a `vector.mask`. Its own conditions say which mask it needs.

functions:
  is_masked_by(op masked, type wanted):
    is: present(masked.parent) and masked.parent is mask implies masked.parent.operands[0] == wanted
    summary: Whether the `vector.mask` around an op, if there is one, has this type of mask.

ops:
  constant_mask:
    summary: A mask that is true below a fixed bound in each dimension.
    attributes: {mask_dim_sizes: DenseI64Array}
    results: {result: any_vector_of<i1>}
    traits: [pure]
    requires:
      len(mask_dim_sizes) == max(result.rank, 1): expected {max(result.rank, 1)} bounds, but got {len(mask_dim_sizes)}
      all(0 <= mask_dim_sizes[n] <= with_rank(result, 1).shape[n] for n in range(len(mask_dim_sizes))):
        has a bound outside '{result}'
      all(result.scalable[n] implies mask_dim_sizes[n] in [0, result.shape[n]] for n in range(result.rank)):
        must set all of a scalable dimension, or none of it
      0 in mask_dim_sizes implies sum(mask_dim_sizes) == 0: needs all its bounds to be 0 if one is
    format: "$mask_dim_sizes attr-dict `:` type($result)"
  create_mask:
    summary: A mask that is true below an operand in each dimension.
    operands: {bounds: variadic<index>}
    results: {result: any_vector_of<i1>}
    traits: [pure]
    requires:
      len(bounds) == max(result.rank, 1): expected {max(result.rank, 1)} bounds, but got {len(bounds)}
    format: "$bounds attr-dict `:` type($result)"
  mask:
    summary: Runs one op in the lanes where `mask` is true. The other lanes of its result come from `passthru`.
    description: The op has the trait `maskable`, or there is none.
    operands: {mask: Mask, passthru: optional<Any>}
    results: {outputs: variadic<Any>}
    regions: {maskRegion: block}
    # The op inside does not mean what it would outside.
    traits: [sealed, implied_terminator<yield>]
    effects: [nested]
    requires:
      len(ops(maskRegion)) <= 2 and len(arguments(maskRegion)) == 0: expects a region with one op to mask at most, and no arguments
      len(yielded(maskRegion)) == len(outputs): has {len(outputs)} results, but yields {len(yielded(maskRegion))} values
      all(each is maskable for each in ops(maskRegion)[:-1]): cannot mask '{ops(maskRegion)[0].name}'
      all(each.results == outputs for each in ops(maskRegion)[:-1]): needs the result types of '{ops(maskRegion)[0].name}'
      all(all(is_same(a, b) for a, b in zip(each.results, yielded(maskRegion))) for each in ops(maskRegion)[:-1]):
        must yield the results of '{ops(maskRegion)[0].name}'
      all(present(passthru) implies each is transfer_read and passthru == outputs[0] for each in ops(maskRegion)[:-1]):
        takes a passthru only for 'vector.transfer_read', and of its type
    syntax: mask
    example: |
      func.func @sum(%v: vector<8xi32>, %m: vector<8xi1>) -> i32 {
        %0 = vector.mask %m { vector.reduction <add>, %v : vector<8xi32> into i32 } : vector<8xi1> -> i32
        return %0 : i32
      }
  yield:
    family: yields_values
    summary: Ends a `vector.mask`, with its results.
    effects: [none]
