# What `computes` and rules in every dialect build on.
functions:
  # Integers.
  most_negative(bits a): -(1 << width(a) - 1)
  clamp(int n, int low, int high): min(max(n, low), high)
  saturated_signed(int n, int size): clamp(n, -(1 << size - 1), (1 << size - 1) - 1)
  saturated_unsigned(int n, int size): clamp(n, 0, (1 << size) - 1)
  is_power_of_two(bits a): a != 0 and a & a - 1 == 0
  has_one_bit(IntegerAttr number): bit_count(number.bits) == 1
  leading_zeros(bits a): width(a) - bit_length(unsigned(a))
  trailing_zeros(bits a): bit_length(unsigned(~a & a - 1))
  reversed_bits(bits a): sum((unsigned(a) >> n & 1) << width(a) - 1 - n for n in range(width(a)))
  between(int n, int low, int high): undefined if low > high else clamp(n, low, high)
  high_half(int product, bits like): product >> width(like)

  # Division. By zero, `//` and `%` are undefined themselves.
  is_safe_divisor(value b): constant(b) not in [0, -1]
  dividend(bits a, bits b):
    is: undefined if b == -1 and signed(a) == most_negative(a) else signed(a)
    summary: A signed number, unless its quotient by `b` would overflow.
  ceiling_quotient(int a, int b): -(-a // b)
  truncated_quotient(int a, int b): abs(a) // abs(b) if (a < 0) == (b < 0) else -(abs(a) // abs(b))
  udiv(bits a, bits b): unsigned(a) // unsigned(b)
  urem(bits a, bits b): unsigned(a) % unsigned(b)
  sdiv(bits a, bits b): truncated_quotient(dividend(a, b), signed(b))
  smod(bits a, bits b): dividend(a, b) % signed(b)
  srem(bits a, bits b): dividend(a, b) % abs(signed(b)) if signed(a) >= 0 else -(-dividend(a, b) % abs(signed(b)))

  # Shifts.
  shift_count(bits a, bits count): unsigned(count) if unsigned(count) < width(a) else undefined
  shl(bits a, bits count): a << shift_count(a, count)
  lshr(bits a, bits count): unsigned(a) >> shift_count(a, count)
  ashr(bits a, bits count): signed(a) >> shift_count(a, count)

  # Floats.
  is_nan(float x): x != x
  is_inf(float x): abs(x) == inf
  is_finite(float x): abs(x) < inf
  has_sign(float x): signed(bits(x)) < 0
  with_sign_of(float x, float sign): -abs(x) if has_sign(sign) else abs(x)
  lowest_bit(bits a): a & -a
  fraction_bits(float x): trailing_zeros(bits(nearest(inf, type(x))))
  largest_exponent(float x): (1 << width(x) - 2 - fraction_bits(x)) - 1
  exponent_of(float x):
    is: (unsigned(bits(abs(x))) >> fraction_bits(x) if is_normal(x) else bit_length(unsigned(bits(abs(x)))) - fraction_bits(x))
      - largest_exponent(x)
    summary: The logarithm to base 2 of a finite float other than zero, rounded down.
  smallest_normal(float x): float_with_bits(lowest_bit(bits(nearest(inf, type(x)))), type(x))
  is_normal(float x): smallest_normal(x) <= abs(x) < inf
  are_unordered(float x, float y): is_nan(x) or is_nan(y)
  are_opposite_zeros(float x, float y): x == 0 and y == 0 and bits(x) != bits(y)
  is_below(float x, float y):
    is: x < y or (are_opposite_zeros(x, y) and has_sign(x))
    summary: As `<`, but -0 is below +0.
  lesser(float x, float y):
    is: unknown if are_unordered(x, y) or are_opposite_zeros(x, y) else y if y < x else x
    summary: The minimum, where every kind of minimum agrees.
  greater(float x, float y): unknown if are_unordered(x, y) or are_opposite_zeros(x, y) else y if y > x else x
  # Adding -0 keeps every number, and leaves the bits of a NaN to the device.
  lesser_number(float x, float y): y + -0.0 if is_nan(x) else x if is_nan(y) else lesser(x, y)
  greater_number(float x, float y): y + -0.0 if is_nan(x) else x if is_nan(y) else greater(x, y)
  to_signed(float x, type t): int(x) if -(1 << width(t) - 1) <= int(x) < 1 << width(t) - 1 else undefined
  to_unsigned(float x, type t): int(x) if 0 <= int(x) < 1 << width(t) else undefined
