/*!
[config]
name: Scalar short arithmetic

## Addition

[test]
name: pos+pos
kernel_name: add
arg_in:  1 short 19497
arg_in:  2 short 301
arg_out: 0 buffer short[] 19798

[test]
name: pos+neg
kernel_name: add
arg_in:  1 short 301
arg_in:  2 short -19497
arg_out: 0 buffer short[] -19196

[test]
name: neg+neg
kernel_name: add
arg_in:  1 short -19497
arg_in:  2 short -301
arg_out: 0 buffer short[] -19798

[test]
name: max+min
kernel_name: add
arg_in:  1 short max
arg_in:  2 short min
arg_out: 0 buffer short[] -1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 short 301
arg_in:  2 short 19497
arg_out: 0 buffer short[] -19196

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 short 19497
arg_in:  2 short -301
arg_out: 0 buffer short[] 19798

[test]
name: min-min
kernel_name: sub
arg_in:  1 short min
arg_in:  2 short min
arg_out: 0 buffer short[] 0

[test]
name: 0-max
kernel_name: sub
arg_in:  1 short 0
arg_in:  2 short max
arg_out: 0 buffer short[] -max

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 short 131
arg_in:  2 short 211
arg_out: 0 buffer short[] 27641

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 short 131
arg_in:  2 short -211
arg_out: 0 buffer short[] -27641

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 short -131
arg_in:  2 short -211
arg_out: 0 buffer short[] 27641

[test]
name: 0*min
kernel_name: mul
arg_in:  1 short 0
arg_in:  2 short min
arg_out: 0 buffer short[] 0

## Division rounds towards zero

[test]
name: pos/pos
kernel_name: div
arg_in:  1 short 19497
arg_in:  2 short 301
arg_out: 0 buffer short[] 64

[test]
name: neg/pos
kernel_name: div
arg_in:  1 short -19497
arg_in:  2 short 301
arg_out: 0 buffer short[] -64

[test]
name: neg/neg
kernel_name: div
arg_in:  1 short -19497
arg_in:  2 short -301
arg_out: 0 buffer short[] 64

[test]
name: min/max
kernel_name: div
arg_in:  1 short min
arg_in:  2 short max
arg_out: 0 buffer short[] -1

[test]
name: min/2
kernel_name: div
arg_in:  1 short min
arg_in:  2 short 2
arg_out: 0 buffer short[] -16384

## The remainder has the sign of the dividend

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 short 19497
arg_in:  2 short 301
arg_out: 0 buffer short[] 233

[test]
name: neg%pos
kernel_name: mod
arg_in:  1 short -19497
arg_in:  2 short 301
arg_out: 0 buffer short[] -233

[test]
name: pos%neg
kernel_name: mod
arg_in:  1 short 19497
arg_in:  2 short -301
arg_out: 0 buffer short[] 233

[test]
name: min%max
kernel_name: mod
arg_in:  1 short min
arg_in:  2 short max
arg_out: 0 buffer short[] -1

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 short 19497
arg_out: 0 buffer short[] 19497 -19497 19497 19498 19496 19497

[test]
name: unary neg
kernel_name: unary
arg_in:  1 short -19497
arg_out: 0 buffer short[] -19497 19497 -19497 -19496 -19498 -19497

[test]
name: unary 0
kernel_name: unary
arg_in:  1 short 0
arg_out: 0 buffer short[] 0 0 0 1 -1 0

## <, <=, ==, !=, >= and >

[test]
name: compare min with max
kernel_name: compare
arg_in:  1 short min
arg_in:  2 short max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 short max
arg_in:  2 short max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with neg
kernel_name: compare
arg_in:  1 short 301
arg_in:  2 short -19497
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 short 0xcc3a
arg_in:  2 short 0xaa5c
arg_out: 0 buffer short[] 0x8818 0xee7e 0x6666 0x33c5

## a<<n and a>>n. The count is taken modulo 32, because a scalar becomes an int first.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 short 0x1506
arg_in:  2 uint 2
arg_out: 0 buffer short[] 0x5418 0x0541

[test]
name: shift by 33
kernel_name: shift
arg_in:  1 short 0x1506
arg_in:  2 uint 33
arg_out: 0 buffer short[] 0x2a0c 0x0a83

[test]
name: shift neg by 3
kernel_name: shift
arg_in:  1 short 0xfaff
arg_in:  2 uint 3
arg_out: 0 buffer short[] 0xd7f8 0xff5f
!*/

kernel void add(global short *out, short a, short b) {
    *out = a + b;
}

kernel void sub(global short *out, short a, short b) {
    *out = a - b;
}

kernel void mul(global short *out, short a, short b) {
    *out = a * b;
}

kernel void div(global short *out, short a, short b) {
    *out = a / b;
}

kernel void mod(global short *out, short a, short b) {
    *out = a % b;
}

kernel void unary(global short *out, short a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, short a, short b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global short *out, short a, short b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global short *out, short a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
