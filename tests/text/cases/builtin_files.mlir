#a-b = 1
#0 = "s" : i8
!1 = i32
"t.a"() <1> {a = #a-b, b = #0, c = !1} : () -> ()
!f = () -> ()
"t.a"() <{}> : !f
"t.a"() <[1]> {a} : () -> ()
// -----
"t.a"() {
  a = affine_map<(d0) -> (d0)>, b = memref<2xf32, affine_map<(d0) -> (d0 + 1)>>,
  c = affine_set<(d0) : (d0 >= 0, d0 - 1 >= 0)>, e = distinct[0]<affine_map<() -> (1)>>,
  d = loc(callsite("a"("b":1:2) at fused<affine_map<() -> ()>>["c"])), f = distinct[1]<>,
  g = [loc(unknown), loc("a"("b":1:2))], h = "affine_map<() -> ()> loc(", i = affine_map<(i) -> (i)>
} : () -> ()
// -----
"t.a"() {a = dense_resource<b> : tensor<2xi8>, b = [dense_resource<"a b"> : tensor<2xi8>]} : () -> ()
"t.a"() {c = dense_resource<absent> : tensor<2xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {"a b": "0x010000000102", b: "0x08000000ab02", unused: "0x0100000001"}},
  external_resources: {x: {b: "0x0100000001", k: true, s: "text"}}
#-}
// -----
{-# #-}
