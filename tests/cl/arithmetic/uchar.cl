/*!
[config]
name: Scalar uchar arithmetic

## Addition. Unsigned results wrap.

[test]
name: pos+pos
kernel_name: add
arg_in:  1 uchar 97
arg_in:  2 uchar 5
arg_out: 0 buffer uchar[] 102

[test]
name: max+0
kernel_name: add
arg_in:  1 uchar 255
arg_in:  2 uchar 0
arg_out: 0 buffer uchar[] 255

[test]
name: max+1
kernel_name: add
arg_in:  1 uchar 255
arg_in:  2 uchar 1
arg_out: 0 buffer uchar[] 0

[test]
name: max+max
kernel_name: add
arg_in:  1 uchar 255
arg_in:  2 uchar 255
arg_out: 0 buffer uchar[] 254

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 uchar 97
arg_in:  2 uchar 5
arg_out: 0 buffer uchar[] 92

[test]
name: small-large
kernel_name: sub
arg_in:  1 uchar 5
arg_in:  2 uchar 97
arg_out: 0 buffer uchar[] 164

[test]
name: 0-1
kernel_name: sub
arg_in:  1 uchar 0
arg_in:  2 uchar 1
arg_out: 0 buffer uchar[] 255

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 uchar 9
arg_in:  2 uchar 13
arg_out: 0 buffer uchar[] 117

[test]
name: 0*max
kernel_name: mul
arg_in:  1 uchar 0
arg_in:  2 uchar 255
arg_out: 0 buffer uchar[] 0

[test]
name: max*2
kernel_name: mul
arg_in:  1 uchar 255
arg_in:  2 uchar 2
arg_out: 0 buffer uchar[] 254

[test]
name: max*max
kernel_name: mul
arg_in:  1 uchar 255
arg_in:  2 uchar 255
arg_out: 0 buffer uchar[] 1

## Division

[test]
name: pos/pos
kernel_name: div
arg_in:  1 uchar 97
arg_in:  2 uchar 5
arg_out: 0 buffer uchar[] 19

[test]
name: small/large
kernel_name: div
arg_in:  1 uchar 5
arg_in:  2 uchar 97
arg_out: 0 buffer uchar[] 0

[test]
name: max/2
kernel_name: div
arg_in:  1 uchar 255
arg_in:  2 uchar 2
arg_out: 0 buffer uchar[] 127

[test]
name: max/max
kernel_name: div
arg_in:  1 uchar 255
arg_in:  2 uchar 255
arg_out: 0 buffer uchar[] 1

## Remainder

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 uchar 97
arg_in:  2 uchar 5
arg_out: 0 buffer uchar[] 2

[test]
name: small%large
kernel_name: mod
arg_in:  1 uchar 5
arg_in:  2 uchar 97
arg_out: 0 buffer uchar[] 5

[test]
name: max%10
kernel_name: mod
arg_in:  1 uchar 255
arg_in:  2 uchar 10
arg_out: 0 buffer uchar[] 5

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 uchar 97
arg_out: 0 buffer uchar[] 97 159 97 98 96 97

[test]
name: unary 0
kernel_name: unary
arg_in:  1 uchar 0
arg_out: 0 buffer uchar[] 0 0 0 1 255 0

[test]
name: unary max
kernel_name: unary
arg_in:  1 uchar 255
arg_out: 0 buffer uchar[] 255 1 255 0 254 255

## <, <=, ==, !=, >= and >

[test]
name: compare 0 with max
kernel_name: compare
arg_in:  1 uchar 0
arg_in:  2 uchar 255
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 uchar 255
arg_in:  2 uchar 255
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with 0
kernel_name: compare
arg_in:  1 uchar 97
arg_in:  2 uchar 0
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 uchar 0xcc
arg_in:  2 uchar 0xaa
arg_out: 0 buffer uchar[] 0x88 0xee 0x66 0x33

## a<<n and a>>n. The count is taken modulo 32, because a scalar becomes an int first.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 uchar 0x15
arg_in:  2 uint 2
arg_out: 0 buffer uchar[] 0x54 0x05

[test]
name: shift by 33
kernel_name: shift
arg_in:  1 uchar 0x15
arg_in:  2 uint 33
arg_out: 0 buffer uchar[] 0x2a 0x0a

[test]
name: shift the top bit out
kernel_name: shift
arg_in:  1 uchar 0xff
arg_in:  2 uint 1
arg_out: 0 buffer uchar[] 0xfe 0x7f

[test]
name: shift by 8
kernel_name: shift
arg_in:  1 uchar 0x15
arg_in:  2 uint 8
arg_out: 0 buffer uchar[] 0x00 0x00
!*/

kernel void add(global uchar *out, uchar a, uchar b) {
    *out = a + b;
}

kernel void sub(global uchar *out, uchar a, uchar b) {
    *out = a - b;
}

kernel void mul(global uchar *out, uchar a, uchar b) {
    *out = a * b;
}

kernel void div(global uchar *out, uchar a, uchar b) {
    *out = a / b;
}

kernel void mod(global uchar *out, uchar a, uchar b) {
    *out = a % b;
}

kernel void unary(global uchar *out, uchar a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, uchar a, uchar b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global uchar *out, uchar a, uchar b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global uchar *out, uchar a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
