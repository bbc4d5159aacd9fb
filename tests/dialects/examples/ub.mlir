func.func @nothing() {
  %0 = ub.poison : vector<4xf32>
  %1 = ub.poison {note} <#ub.poison> : index
  ub.unreachable
}
