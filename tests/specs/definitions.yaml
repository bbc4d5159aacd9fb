dialect: shapes
summary: 'Types, attributes and enums with "quotes", a \ and {braces}: é.'
aliases: [old_shapes]
enums:
  Side: {summary: A side., cases: {Left: 0, Right: {value: 1, aliases: [Starboard]}}}
  Edges: {flags: true, separator: "|", mnemonic: edge_set, cases: {None: 0, Top: 1, Low: 2, All: 3}}
  Rank: {integer_type: i32, spellings: {Two: second}, cases: {One: 1, Two: 2}}
types:
  Box: {summary: A box., parameters: {element: type, sizes: list<int>, side: optional<Side>}}
  Token: {mnemonic: tok}
attributes:
  Tag: {keyed: true, parameters: {name: string, on: bool, scope: optional<spirv.Scope>}}
ops:
  tag:
    operands: {box: BoxType}
    attributes: {tag: TagAttr, side: Side = Left, edges: optional<Edges>, rank: Rank}
    results: {token: TokenType}
    format: "$box (keyword($side)^)? (`edges` $edges^)? attr-dict `:` type($box)"
