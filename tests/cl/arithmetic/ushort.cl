/*!
[config]
name: Scalar ushort arithmetic

## Addition. Unsigned results wrap.

[test]
name: pos+pos
kernel_name: add
arg_in:  1 ushort 19497
arg_in:  2 ushort 301
arg_out: 0 buffer ushort[] 19798

[test]
name: max+0
kernel_name: add
arg_in:  1 ushort max
arg_in:  2 ushort 0
arg_out: 0 buffer ushort[] max

[test]
name: max+1
kernel_name: add
arg_in:  1 ushort max
arg_in:  2 ushort 1
arg_out: 0 buffer ushort[] 0

[test]
name: max+max
kernel_name: add
arg_in:  1 ushort max
arg_in:  2 ushort max
arg_out: 0 buffer ushort[] max-1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 ushort 19497
arg_in:  2 ushort 301
arg_out: 0 buffer ushort[] 19196

[test]
name: small-large
kernel_name: sub
arg_in:  1 ushort 301
arg_in:  2 ushort 19497
arg_out: 0 buffer ushort[] 46340

[test]
name: 0-1
kernel_name: sub
arg_in:  1 ushort 0
arg_in:  2 ushort 1
arg_out: 0 buffer ushort[] max

## Multiplication. Both sides become int, in which max*max would overflow.

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 ushort 131
arg_in:  2 ushort 211
arg_out: 0 buffer ushort[] 27641

[test]
name: 0*max
kernel_name: mul
arg_in:  1 ushort 0
arg_in:  2 ushort max
arg_out: 0 buffer ushort[] 0

[test]
name: max*2
kernel_name: mul
arg_in:  1 ushort max
arg_in:  2 ushort 2
arg_out: 0 buffer ushort[] max-1

## Division

[test]
name: pos/pos
kernel_name: div
arg_in:  1 ushort 19497
arg_in:  2 ushort 301
arg_out: 0 buffer ushort[] 64

[test]
name: small/large
kernel_name: div
arg_in:  1 ushort 301
arg_in:  2 ushort 19497
arg_out: 0 buffer ushort[] 0

[test]
name: max/2
kernel_name: div
arg_in:  1 ushort max
arg_in:  2 ushort 2
arg_out: 0 buffer ushort[] 32767

[test]
name: max/max
kernel_name: div
arg_in:  1 ushort max
arg_in:  2 ushort max
arg_out: 0 buffer ushort[] 1

## Remainder

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 ushort 19497
arg_in:  2 ushort 301
arg_out: 0 buffer ushort[] 233

[test]
name: small%large
kernel_name: mod
arg_in:  1 ushort 301
arg_in:  2 ushort 19497
arg_out: 0 buffer ushort[] 301

[test]
name: max%10
kernel_name: mod
arg_in:  1 ushort max
arg_in:  2 ushort 10
arg_out: 0 buffer ushort[] 5

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 ushort 19497
arg_out: 0 buffer ushort[] 19497 46039 19497 19498 19496 19497

[test]
name: unary 0
kernel_name: unary
arg_in:  1 ushort 0
arg_out: 0 buffer ushort[] 0 0 0 1 max 0

[test]
name: unary max
kernel_name: unary
arg_in:  1 ushort max
arg_out: 0 buffer ushort[] max 1 max 0 max-1 max

## <, <=, ==, !=, >= and >

[test]
name: compare 0 with max
kernel_name: compare
arg_in:  1 ushort 0
arg_in:  2 ushort max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 ushort max
arg_in:  2 ushort max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with 0
kernel_name: compare
arg_in:  1 ushort 19497
arg_in:  2 ushort 0
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 ushort 0xcc3a
arg_in:  2 ushort 0xaa5c
arg_out: 0 buffer ushort[] 0x8818 0xee7e 0x6666 0x33c5

## a<<n and a>>n. The count is taken modulo 32, because a scalar becomes an int first.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 ushort 0x1506
arg_in:  2 uint 2
arg_out: 0 buffer ushort[] 0x5418 0x0541

[test]
name: shift by 33
kernel_name: shift
arg_in:  1 ushort 0x1506
arg_in:  2 uint 33
arg_out: 0 buffer ushort[] 0x2a0c 0x0a83

[test]
name: shift the top bit out
kernel_name: shift
arg_in:  1 ushort 0xffff
arg_in:  2 uint 1
arg_out: 0 buffer ushort[] 0xfffe 0x7fff

[test]
name: shift by 16
kernel_name: shift
arg_in:  1 ushort 0x1506
arg_in:  2 uint 16
arg_out: 0 buffer ushort[] 0x0000 0x0000
!*/

kernel void add(global ushort *out, ushort a, ushort b) {
    *out = a + b;
}

kernel void sub(global ushort *out, ushort a, ushort b) {
    *out = a - b;
}

kernel void mul(global ushort *out, ushort a, ushort b) {
    *out = a * b;
}

kernel void div(global ushort *out, ushort a, ushort b) {
    *out = a / b;
}

kernel void mod(global ushort *out, ushort a, ushort b) {
    *out = a % b;
}

kernel void unary(global ushort *out, ushort a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, ushort a, ushort b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global ushort *out, ushort a, ushort b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global ushort *out, ushort a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
