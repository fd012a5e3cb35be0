/*!
[config]
name: Scalar long arithmetic

## Addition

[test]
name: pos+pos
kernel_name: add
arg_in:  1 long 5335000000000000097
arg_in:  2 long 5000000011
arg_out: 0 buffer long[] 5335000005000000108

[test]
name: pos+neg
kernel_name: add
arg_in:  1 long 5000000011
arg_in:  2 long -5335000000000000097
arg_out: 0 buffer long[] -5334999995000000086

[test]
name: neg+neg
kernel_name: add
arg_in:  1 long -5335000000000000097
arg_in:  2 long -5000000011
arg_out: 0 buffer long[] -5335000005000000108

[test]
name: max+min
kernel_name: add
arg_in:  1 long max
arg_in:  2 long min
arg_out: 0 buffer long[] -1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 long 5000000011
arg_in:  2 long 5335000000000000097
arg_out: 0 buffer long[] -5334999995000000086

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 long 5335000000000000097
arg_in:  2 long -5000000011
arg_out: 0 buffer long[] 5335000005000000108

[test]
name: min-min
kernel_name: sub
arg_in:  1 long min
arg_in:  2 long min
arg_out: 0 buffer long[] 0

[test]
name: 0-max
kernel_name: sub
arg_in:  1 long 0
arg_in:  2 long max
arg_out: 0 buffer long[] -max

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 long 3000000019
arg_in:  2 long 2000000011
arg_out: 0 buffer long[] 6000000071000000209

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 long 3000000019
arg_in:  2 long -2000000011
arg_out: 0 buffer long[] -6000000071000000209

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 long -3000000019
arg_in:  2 long -2000000011
arg_out: 0 buffer long[] 6000000071000000209

[test]
name: 0*min
kernel_name: mul
arg_in:  1 long 0
arg_in:  2 long min
arg_out: 0 buffer long[] 0

## Division rounds towards zero

[test]
name: pos/pos
kernel_name: div
arg_in:  1 long 5335000000000000097
arg_in:  2 long 5000000011
arg_out: 0 buffer long[] 1066999997

[test]
name: neg/pos
kernel_name: div
arg_in:  1 long -5335000000000000097
arg_in:  2 long 5000000011
arg_out: 0 buffer long[] -1066999997

[test]
name: neg/neg
kernel_name: div
arg_in:  1 long -5335000000000000097
arg_in:  2 long -5000000011
arg_out: 0 buffer long[] 1066999997

[test]
name: min/max
kernel_name: div
arg_in:  1 long min
arg_in:  2 long max
arg_out: 0 buffer long[] -1

[test]
name: min/2
kernel_name: div
arg_in:  1 long min
arg_in:  2 long 2
arg_out: 0 buffer long[] -4611686018427387904

## The remainder has the sign of the dividend

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 long 5335000000000000097
arg_in:  2 long 5000000011
arg_out: 0 buffer long[] 3263000130

[test]
name: neg%pos
kernel_name: mod
arg_in:  1 long -5335000000000000097
arg_in:  2 long 5000000011
arg_out: 0 buffer long[] -3263000130

[test]
name: pos%neg
kernel_name: mod
arg_in:  1 long 5335000000000000097
arg_in:  2 long -5000000011
arg_out: 0 buffer long[] 3263000130

[test]
name: min%max
kernel_name: mod
arg_in:  1 long min
arg_in:  2 long max
arg_out: 0 buffer long[] -1

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 long 5335000000000000097
arg_out: 0 buffer long[] 5335000000000000097 -5335000000000000097 5335000000000000097 5335000000000000098 5335000000000000096 5335000000000000097

[test]
name: unary neg
kernel_name: unary
arg_in:  1 long -5335000000000000097
arg_out: 0 buffer long[] -5335000000000000097 5335000000000000097 -5335000000000000097 -5335000000000000096 -5335000000000000098 -5335000000000000097

[test]
name: unary 0
kernel_name: unary
arg_in:  1 long 0
arg_out: 0 buffer long[] 0 0 0 1 -1 0

## <, <=, ==, !=, >= and >

[test]
name: compare min with max
kernel_name: compare
arg_in:  1 long min
arg_in:  2 long max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 long max
arg_in:  2 long max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with neg
kernel_name: compare
arg_in:  1 long 5000000011
arg_in:  2 long -5335000000000000097
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 long 0xcc3a95f00f6c1de2
arg_in:  2 long 0xaa5c0ff3e1870b74
arg_out: 0 buffer long[] 0x881805f001040960 0xee7e9ff3efef1ff6 0x66669a03eeeb1696 0x33c56a0ff093e21d

## a<<n and a>>n. The count is taken modulo 64.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 long 0x1500000000000006
arg_in:  2 uint 2
arg_out: 0 buffer long[] 0x5400000000000018 0x0540000000000001

[test]
name: shift by 65
kernel_name: shift
arg_in:  1 long 0x1500000000000006
arg_in:  2 uint 65
arg_out: 0 buffer long[] 0x2a0000000000000c 0x0a80000000000003

[test]
name: shift neg by 3
kernel_name: shift
arg_in:  1 long 0xfaffffffffffffff
arg_in:  2 uint 3
arg_out: 0 buffer long[] 0xd7fffffffffffff8 0xff5fffffffffffff
!*/

kernel void add(global long *out, long a, long b) {
    *out = a + b;
}

kernel void sub(global long *out, long a, long b) {
    *out = a - b;
}

kernel void mul(global long *out, long a, long b) {
    *out = a * b;
}

kernel void div(global long *out, long a, long b) {
    *out = a / b;
}

kernel void mod(global long *out, long a, long b) {
    *out = a % b;
}

kernel void unary(global long *out, long a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, long a, long b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global long *out, long a, long b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global long *out, long a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
