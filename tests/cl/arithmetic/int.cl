/*!
[config]
name: Scalar int arithmetic

## Addition

[test]
name: pos+pos
kernel_name: add
arg_in:  1 int 1261000097
arg_in:  2 int 70001
arg_out: 0 buffer int[] 1261070098

[test]
name: pos+neg
kernel_name: add
arg_in:  1 int 70001
arg_in:  2 int -1261000097
arg_out: 0 buffer int[] -1260930096

[test]
name: neg+neg
kernel_name: add
arg_in:  1 int -1261000097
arg_in:  2 int -70001
arg_out: 0 buffer int[] -1261070098

[test]
name: max+min
kernel_name: add
arg_in:  1 int max
arg_in:  2 int min
arg_out: 0 buffer int[] -1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 int 70001
arg_in:  2 int 1261000097
arg_out: 0 buffer int[] -1260930096

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 int 1261000097
arg_in:  2 int -70001
arg_out: 0 buffer int[] 1261070098

[test]
name: min-min
kernel_name: sub
arg_in:  1 int min
arg_in:  2 int min
arg_out: 0 buffer int[] 0

[test]
name: 0-max
kernel_name: sub
arg_in:  1 int 0
arg_in:  2 int max
arg_out: 0 buffer int[] -max

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 int 40009
arg_in:  2 int 50021
arg_out: 0 buffer int[] 2001290189

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 int 40009
arg_in:  2 int -50021
arg_out: 0 buffer int[] -2001290189

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 int -40009
arg_in:  2 int -50021
arg_out: 0 buffer int[] 2001290189

[test]
name: 0*min
kernel_name: mul
arg_in:  1 int 0
arg_in:  2 int min
arg_out: 0 buffer int[] 0

## Division rounds towards zero

[test]
name: pos/pos
kernel_name: div
arg_in:  1 int 1261000097
arg_in:  2 int 70001
arg_out: 0 buffer int[] 18014

[test]
name: neg/pos
kernel_name: div
arg_in:  1 int -1261000097
arg_in:  2 int 70001
arg_out: 0 buffer int[] -18014

[test]
name: neg/neg
kernel_name: div
arg_in:  1 int -1261000097
arg_in:  2 int -70001
arg_out: 0 buffer int[] 18014

[test]
name: min/max
kernel_name: div
arg_in:  1 int min
arg_in:  2 int max
arg_out: 0 buffer int[] -1

[test]
name: min/2
kernel_name: div
arg_in:  1 int min
arg_in:  2 int 2
arg_out: 0 buffer int[] -1073741824

## The remainder has the sign of the dividend

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 int 1261000097
arg_in:  2 int 70001
arg_out: 0 buffer int[] 2083

[test]
name: neg%pos
kernel_name: mod
arg_in:  1 int -1261000097
arg_in:  2 int 70001
arg_out: 0 buffer int[] -2083

[test]
name: pos%neg
kernel_name: mod
arg_in:  1 int 1261000097
arg_in:  2 int -70001
arg_out: 0 buffer int[] 2083

[test]
name: min%max
kernel_name: mod
arg_in:  1 int min
arg_in:  2 int max
arg_out: 0 buffer int[] -1

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 int 1261000097
arg_out: 0 buffer int[] 1261000097 -1261000097 1261000097 1261000098 1261000096 1261000097

[test]
name: unary neg
kernel_name: unary
arg_in:  1 int -1261000097
arg_out: 0 buffer int[] -1261000097 1261000097 -1261000097 -1261000096 -1261000098 -1261000097

[test]
name: unary 0
kernel_name: unary
arg_in:  1 int 0
arg_out: 0 buffer int[] 0 0 0 1 -1 0

## <, <=, ==, !=, >= and >

[test]
name: compare min with max
kernel_name: compare
arg_in:  1 int min
arg_in:  2 int max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 int max
arg_in:  2 int max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with neg
kernel_name: compare
arg_in:  1 int 70001
arg_in:  2 int -1261000097
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 int 0xcc3a95f0
arg_in:  2 int 0xaa5c0ff3
arg_out: 0 buffer int[] 0x881805f0 0xee7e9ff3 0x66669a03 0x33c56a0f

## a<<n and a>>n. The count is taken modulo 32.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 int 0x15000006
arg_in:  2 uint 2
arg_out: 0 buffer int[] 0x54000018 0x05400001

[test]
name: shift by 33
kernel_name: shift
arg_in:  1 int 0x15000006
arg_in:  2 uint 33
arg_out: 0 buffer int[] 0x2a00000c 0x0a800003

[test]
name: shift neg by 3
kernel_name: shift
arg_in:  1 int 0xfaffffff
arg_in:  2 uint 3
arg_out: 0 buffer int[] 0xd7fffff8 0xff5fffff
!*/

kernel void add(global int *out, int a, int b) {
    *out = a + b;
}

kernel void sub(global int *out, int a, int b) {
    *out = a - b;
}

kernel void mul(global int *out, int a, int b) {
    *out = a * b;
}

kernel void div(global int *out, int a, int b) {
    *out = a / b;
}

kernel void mod(global int *out, int a, int b) {
    *out = a % b;
}

kernel void unary(global int *out, int a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, int a, int b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global int *out, int a, int b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global int *out, int a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
