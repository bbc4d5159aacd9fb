summary: A device's memory, as the host manages it.

families:
  host_memory:
    operands: {memref: UnrankedMemRef}
    format: "$memref attr-dict `:` type($memref)"

ops:
  alloc:
    family: async
    summary: Allocates memory on the device. With `host_shared`, the host can reach it too.
    operands: {sizes: variadic<index>, symbols: variadic<index>}
    attributes: {hostShared: UnitAttr}
    results: {memref: AnyMemRef, token: optional<AsyncTokenType>}
    requires:
      len(sizes) == dynamic_count(memref): needs an operand for each '?' of '{memref}', but has {len(sizes)}
      len(symbols) == memref.symbols: needs {memref.symbols} symbols for the layout of '{memref}', but has {len(symbols)}
    effects: {allocates: memref}
    result_hint: "%memref, %asyncToken"
    format: >-
      custom<Async>(type($token), $dependencies) (`host_shared` $hostShared^)? ` `
      `(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)
  dealloc:
    family: async_command
    summary: Frees what `gpu.alloc` gave.
    operands: {memref: AnyMemRef}
    effects: {frees: memref}
    format: "custom<Async>(type($token), $dependencies) $memref attr-dict `:` type($memref)"
  memcpy:
    family: async_command
    summary: Copies a memref, on the device or between it and the host.
    operands: {target: AnyMemRef, source: AnyMemRef}
    requires:
      target.element == source.element: cannot copy '{source.element}' elements to '{target.element}'
      compatible_shapes(target, source): cannot copy '{source}' to '{target}', which has another shape
    effects: {reads: source, writes: target}
    format: "custom<Async>(type($token), $dependencies) $target `,` $source `:` type($target) `,` type($source) attr-dict"
  memset:
    family: async_command
    summary: Fills a memref with one value.
    operands: {target: AnyMemRef, value: Any}
    requires:
      target.element == (value.element if value is ContainerType else type(value)): cannot fill '{target}' with '{value}'
    effects: {writes: target}
    format: "custom<Async>(type($token), $dependencies) $target `,` $value `:` type($target) `,` type($value) attr-dict"
  host_register: {family: host_memory, summary: Lets the device reach the host's memory.}
  host_unregister: {family: host_memory, summary: Undoes `gpu.host_register`.}
