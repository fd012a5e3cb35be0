/*!
[config]
name: Scalar ulong arithmetic

## Addition. Unsigned results wrap.

[test]
name: pos+pos
kernel_name: add
arg_in:  1 ulong 5335000000000000097
arg_in:  2 ulong 5000000011
arg_out: 0 buffer ulong[] 5335000005000000108

[test]
name: max+0
kernel_name: add
arg_in:  1 ulong max
arg_in:  2 ulong 0
arg_out: 0 buffer ulong[] max

[test]
name: max+1
kernel_name: add
arg_in:  1 ulong max
arg_in:  2 ulong 1
arg_out: 0 buffer ulong[] 0

[test]
name: max+max
kernel_name: add
arg_in:  1 ulong max
arg_in:  2 ulong max
arg_out: 0 buffer ulong[] max-1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 ulong 5335000000000000097
arg_in:  2 ulong 5000000011
arg_out: 0 buffer ulong[] 5334999995000000086

[test]
name: small-large
kernel_name: sub
arg_in:  1 ulong 5000000011
arg_in:  2 ulong 5335000000000000097
arg_out: 0 buffer ulong[] 13111744078709551530

[test]
name: 0-1
kernel_name: sub
arg_in:  1 ulong 0
arg_in:  2 ulong 1
arg_out: 0 buffer ulong[] max

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 ulong 3000000019
arg_in:  2 ulong 2000000011
arg_out: 0 buffer ulong[] 6000000071000000209

[test]
name: 0*max
kernel_name: mul
arg_in:  1 ulong 0
arg_in:  2 ulong max
arg_out: 0 buffer ulong[] 0

[test]
name: max*2
kernel_name: mul
arg_in:  1 ulong max
arg_in:  2 ulong 2
arg_out: 0 buffer ulong[] max-1

[test]
name: max*max
kernel_name: mul
arg_in:  1 ulong max
arg_in:  2 ulong max
arg_out: 0 buffer ulong[] 1

## Division

[test]
name: pos/pos
kernel_name: div
arg_in:  1 ulong 5335000000000000097
arg_in:  2 ulong 5000000011
arg_out: 0 buffer ulong[] 1066999997

[test]
name: small/large
kernel_name: div
arg_in:  1 ulong 5000000011
arg_in:  2 ulong 5335000000000000097
arg_out: 0 buffer ulong[] 0

[test]
name: max/2
kernel_name: div
arg_in:  1 ulong max
arg_in:  2 ulong 2
arg_out: 0 buffer ulong[] 9223372036854775807

[test]
name: max/max
kernel_name: div
arg_in:  1 ulong max
arg_in:  2 ulong max
arg_out: 0 buffer ulong[] 1

## Remainder

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 ulong 5335000000000000097
arg_in:  2 ulong 5000000011
arg_out: 0 buffer ulong[] 3263000130

[test]
name: small%large
kernel_name: mod
arg_in:  1 ulong 5000000011
arg_in:  2 ulong 5335000000000000097
arg_out: 0 buffer ulong[] 5000000011

[test]
name: max%10
kernel_name: mod
arg_in:  1 ulong max
arg_in:  2 ulong 10
arg_out: 0 buffer ulong[] 5

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 ulong 5335000000000000097
arg_out: 0 buffer ulong[] 5335000000000000097 13111744073709551519 5335000000000000097 5335000000000000098 5335000000000000096 5335000000000000097

[test]
name: unary 0
kernel_name: unary
arg_in:  1 ulong 0
arg_out: 0 buffer ulong[] 0 0 0 1 max 0

[test]
name: unary max
kernel_name: unary
arg_in:  1 ulong max
arg_out: 0 buffer ulong[] max 1 max 0 max-1 max

## <, <=, ==, !=, >= and >

[test]
name: compare 0 with max
kernel_name: compare
arg_in:  1 ulong 0
arg_in:  2 ulong max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 ulong max
arg_in:  2 ulong max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with 0
kernel_name: compare
arg_in:  1 ulong 5335000000000000097
arg_in:  2 ulong 0
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 ulong 0xcc3a95f00f6c1de2
arg_in:  2 ulong 0xaa5c0ff3e1870b74
arg_out: 0 buffer ulong[] 0x881805f001040960 0xee7e9ff3efef1ff6 0x66669a03eeeb1696 0x33c56a0ff093e21d

## a<<n and a>>n. The count is taken modulo 64.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 ulong 0x1500000000000006
arg_in:  2 uint 2
arg_out: 0 buffer ulong[] 0x5400000000000018 0x0540000000000001

[test]
name: shift by 65
kernel_name: shift
arg_in:  1 ulong 0x1500000000000006
arg_in:  2 uint 65
arg_out: 0 buffer ulong[] 0x2a0000000000000c 0x0a80000000000003

[test]
name: shift the top bit out
kernel_name: shift
arg_in:  1 ulong 0xffffffffffffffff
arg_in:  2 uint 1
arg_out: 0 buffer ulong[] 0xfffffffffffffffe 0x7fffffffffffffff
!*/

kernel void add(global ulong *out, ulong a, ulong b) {
    *out = a + b;
}

kernel void sub(global ulong *out, ulong a, ulong b) {
    *out = a - b;
}

kernel void mul(global ulong *out, ulong a, ulong b) {
    *out = a * b;
}

kernel void div(global ulong *out, ulong a, ulong b) {
    *out = a / b;
}

kernel void mod(global ulong *out, ulong a, ulong b) {
    *out = a % b;
}

kernel void unary(global ulong *out, ulong a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, ulong a, ulong b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global ulong *out, ulong a, ulong b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global ulong *out, ulong a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
