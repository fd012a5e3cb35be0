/*!
[config]
name: Scalar uint arithmetic

## Addition. Unsigned results wrap.

[test]
name: pos+pos
kernel_name: add
arg_in:  1 uint 1261000097
arg_in:  2 uint 70001
arg_out: 0 buffer uint[] 1261070098

[test]
name: max+0
kernel_name: add
arg_in:  1 uint max
arg_in:  2 uint 0
arg_out: 0 buffer uint[] max

[test]
name: max+1
kernel_name: add
arg_in:  1 uint max
arg_in:  2 uint 1
arg_out: 0 buffer uint[] 0

[test]
name: max+max
kernel_name: add
arg_in:  1 uint max
arg_in:  2 uint max
arg_out: 0 buffer uint[] max-1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 uint 1261000097
arg_in:  2 uint 70001
arg_out: 0 buffer uint[] 1260930096

[test]
name: small-large
kernel_name: sub
arg_in:  1 uint 70001
arg_in:  2 uint 1261000097
arg_out: 0 buffer uint[] 3034037200

[test]
name: 0-1
kernel_name: sub
arg_in:  1 uint 0
arg_in:  2 uint 1
arg_out: 0 buffer uint[] max

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 uint 40009
arg_in:  2 uint 50021
arg_out: 0 buffer uint[] 2001290189

[test]
name: 0*max
kernel_name: mul
arg_in:  1 uint 0
arg_in:  2 uint max
arg_out: 0 buffer uint[] 0

[test]
name: max*2
kernel_name: mul
arg_in:  1 uint max
arg_in:  2 uint 2
arg_out: 0 buffer uint[] max-1

[test]
name: max*max
kernel_name: mul
arg_in:  1 uint max
arg_in:  2 uint max
arg_out: 0 buffer uint[] 1

## Division

[test]
name: pos/pos
kernel_name: div
arg_in:  1 uint 1261000097
arg_in:  2 uint 70001
arg_out: 0 buffer uint[] 18014

[test]
name: small/large
kernel_name: div
arg_in:  1 uint 70001
arg_in:  2 uint 1261000097
arg_out: 0 buffer uint[] 0

[test]
name: max/2
kernel_name: div
arg_in:  1 uint max
arg_in:  2 uint 2
arg_out: 0 buffer uint[] 2147483647

[test]
name: max/max
kernel_name: div
arg_in:  1 uint max
arg_in:  2 uint max
arg_out: 0 buffer uint[] 1

## Remainder

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 uint 1261000097
arg_in:  2 uint 70001
arg_out: 0 buffer uint[] 2083

[test]
name: small%large
kernel_name: mod
arg_in:  1 uint 70001
arg_in:  2 uint 1261000097
arg_out: 0 buffer uint[] 70001

[test]
name: max%10
kernel_name: mod
arg_in:  1 uint max
arg_in:  2 uint 10
arg_out: 0 buffer uint[] 5

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 uint 1261000097
arg_out: 0 buffer uint[] 1261000097 3033967199 1261000097 1261000098 1261000096 1261000097

[test]
name: unary 0
kernel_name: unary
arg_in:  1 uint 0
arg_out: 0 buffer uint[] 0 0 0 1 max 0

[test]
name: unary max
kernel_name: unary
arg_in:  1 uint max
arg_out: 0 buffer uint[] max 1 max 0 max-1 max

## <, <=, ==, !=, >= and >

[test]
name: compare 0 with max
kernel_name: compare
arg_in:  1 uint 0
arg_in:  2 uint max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 uint max
arg_in:  2 uint max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with 0
kernel_name: compare
arg_in:  1 uint 1261000097
arg_in:  2 uint 0
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 uint 0xcc3a95f0
arg_in:  2 uint 0xaa5c0ff3
arg_out: 0 buffer uint[] 0x881805f0 0xee7e9ff3 0x66669a03 0x33c56a0f

## a<<n and a>>n. The count is taken modulo 32.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 uint 0x15000006
arg_in:  2 uint 2
arg_out: 0 buffer uint[] 0x54000018 0x05400001

[test]
name: shift by 33
kernel_name: shift
arg_in:  1 uint 0x15000006
arg_in:  2 uint 33
arg_out: 0 buffer uint[] 0x2a00000c 0x0a800003

[test]
name: shift the top bit out
kernel_name: shift
arg_in:  1 uint 0xffffffff
arg_in:  2 uint 1
arg_out: 0 buffer uint[] 0xfffffffe 0x7fffffff
!*/

kernel void add(global uint *out, uint a, uint b) {
    *out = a + b;
}

kernel void sub(global uint *out, uint a, uint b) {
    *out = a - b;
}

kernel void mul(global uint *out, uint a, uint b) {
    *out = a * b;
}

kernel void div(global uint *out, uint a, uint b) {
    *out = a / b;
}

kernel void mod(global uint *out, uint a, uint b) {
    *out = a % b;
}

kernel void unary(global uint *out, uint a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, uint a, uint b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global uint *out, uint a, uint b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global uint *out, uint a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
