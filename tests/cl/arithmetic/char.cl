/*!
[config]
name: Scalar char arithmetic

## Addition

[test]
name: pos+pos
kernel_name: add
arg_in:  1 char 97
arg_in:  2 char 5
arg_out: 0 buffer char[] 102

[test]
name: pos+neg
kernel_name: add
arg_in:  1 char 5
arg_in:  2 char -97
arg_out: 0 buffer char[] -92

[test]
name: neg+neg
kernel_name: add
arg_in:  1 char -97
arg_in:  2 char -5
arg_out: 0 buffer char[] -102

[test]
name: max+min
kernel_name: add
arg_in:  1 char max
arg_in:  2 char min
arg_out: 0 buffer char[] -1

## Subtraction

[test]
name: pos-pos
kernel_name: sub
arg_in:  1 char 5
arg_in:  2 char 97
arg_out: 0 buffer char[] -92

[test]
name: pos-neg
kernel_name: sub
arg_in:  1 char 97
arg_in:  2 char -5
arg_out: 0 buffer char[] 102

[test]
name: min-min
kernel_name: sub
arg_in:  1 char min
arg_in:  2 char min
arg_out: 0 buffer char[] 0

[test]
name: 0-max
kernel_name: sub
arg_in:  1 char 0
arg_in:  2 char max
arg_out: 0 buffer char[] -127

## Multiplication

[test]
name: pos*pos
kernel_name: mul
arg_in:  1 char 9
arg_in:  2 char 13
arg_out: 0 buffer char[] 117

[test]
name: pos*neg
kernel_name: mul
arg_in:  1 char 9
arg_in:  2 char -13
arg_out: 0 buffer char[] -117

[test]
name: neg*neg
kernel_name: mul
arg_in:  1 char -9
arg_in:  2 char -13
arg_out: 0 buffer char[] 117

[test]
name: 0*min
kernel_name: mul
arg_in:  1 char 0
arg_in:  2 char min
arg_out: 0 buffer char[] 0

## Division rounds towards zero

[test]
name: pos/pos
kernel_name: div
arg_in:  1 char 97
arg_in:  2 char 5
arg_out: 0 buffer char[] 19

[test]
name: neg/pos
kernel_name: div
arg_in:  1 char -97
arg_in:  2 char 5
arg_out: 0 buffer char[] -19

[test]
name: neg/neg
kernel_name: div
arg_in:  1 char -97
arg_in:  2 char -5
arg_out: 0 buffer char[] 19

[test]
name: min/max
kernel_name: div
arg_in:  1 char min
arg_in:  2 char max
arg_out: 0 buffer char[] -1

[test]
name: min/2
kernel_name: div
arg_in:  1 char min
arg_in:  2 char 2
arg_out: 0 buffer char[] -64

## The remainder has the sign of the dividend

[test]
name: pos%pos
kernel_name: mod
arg_in:  1 char 97
arg_in:  2 char 5
arg_out: 0 buffer char[] 2

[test]
name: neg%pos
kernel_name: mod
arg_in:  1 char -97
arg_in:  2 char 5
arg_out: 0 buffer char[] -2

[test]
name: pos%neg
kernel_name: mod
arg_in:  1 char 97
arg_in:  2 char -5
arg_out: 0 buffer char[] 2

[test]
name: min%max
kernel_name: mod
arg_in:  1 char min
arg_in:  2 char max
arg_out: 0 buffer char[] -1

## +a, -a, then a++, a--, --a and ++a in turn

[test]
name: unary pos
kernel_name: unary
arg_in:  1 char 97
arg_out: 0 buffer char[] 97 -97 97 98 96 97

[test]
name: unary neg
kernel_name: unary
arg_in:  1 char -97
arg_out: 0 buffer char[] -97 97 -97 -96 -98 -97

[test]
name: unary 0
kernel_name: unary
arg_in:  1 char 0
arg_out: 0 buffer char[] 0 0 0 1 -1 0

## <, <=, ==, !=, >= and >

[test]
name: compare min with max
kernel_name: compare
arg_in:  1 char min
arg_in:  2 char max
arg_out: 0 buffer int[] 1 1 0 1 0 0

[test]
name: compare max with max
kernel_name: compare
arg_in:  1 char max
arg_in:  2 char max
arg_out: 0 buffer int[] 0 1 1 0 1 0

[test]
name: compare pos with neg
kernel_name: compare
arg_in:  1 char 5
arg_in:  2 char -97
arg_out: 0 buffer int[] 0 0 0 1 1 1

## a&b, a|b, a^b and ~a

[test]
name: bitwise
kernel_name: bitwise
arg_in:  1 char 0xcc
arg_in:  2 char 0xaa
arg_out: 0 buffer char[] 0x88 0xee 0x66 0x33

## a<<n and a>>n. The count is taken modulo 32, because a scalar becomes an int first.

[test]
name: shift by 2
kernel_name: shift
arg_in:  1 char 0x15
arg_in:  2 uint 2
arg_out: 0 buffer char[] 0x54 0x05

[test]
name: shift by 33
kernel_name: shift
arg_in:  1 char 0x15
arg_in:  2 uint 33
arg_out: 0 buffer char[] 0x2a 0x0a

[test]
name: shift neg by 3
kernel_name: shift
arg_in:  1 char 0xfa
arg_in:  2 uint 3
arg_out: 0 buffer char[] 0xd0 0xff
!*/

kernel void add(global char *out, char a, char b) {
    *out = a + b;
}

kernel void sub(global char *out, char a, char b) {
    *out = a - b;
}

kernel void mul(global char *out, char a, char b) {
    *out = a * b;
}

kernel void div(global char *out, char a, char b) {
    *out = a / b;
}

kernel void mod(global char *out, char a, char b) {
    *out = a % b;
}

kernel void unary(global char *out, char a) {
    out[0] = +a;
    out[1] = -a;
    out[2] = a++;
    out[3] = a--;
    out[4] = --a;
    out[5] = ++a;
}

kernel void compare(global int *out, char a, char b) {
    out[0] = a < b;
    out[1] = a <= b;
    out[2] = a == b;
    out[3] = a != b;
    out[4] = a >= b;
    out[5] = a > b;
}

kernel void bitwise(global char *out, char a, char b) {
    out[0] = a & b;
    out[1] = a | b;
    out[2] = a ^ b;
    out[3] = ~a;
}

kernel void shift(global char *out, char a, uint n) {
    out[0] = a << n;
    out[1] = a >> n;
}
