/*!
[config]
clc_version: 3.0 or 1.2
struct: wide aligned(16) char short aligned(4)

[test]
name: pass: values follow the device's choice
kernel_name: place
global_size: 24
local_size: 6
arg_out: size   buffer uint[1] range 1 24
arg_out: places buffer uint[] = i % size

[test]
name: fail: they are right for another choice
kernel_name: place
global_size: 24
local_size: 6
arg_out: size   buffer uint[1] 3|6|12
arg_out: places buffer uint[] = i % (12 / size * 6)

[test]
name: fail: the choice is not one of those listed
kernel_name: place
global_size: 6
local_size: 6
arg_out: size   buffer uint[1] range 7 9
arg_out: places buffer uint[] = i % size

[test]
name: pass: a later text
kernel_name: greet
expect_printf: one
or_printf: 1
expect_printf: 2
or_printf: two

[test]
name: fail: none of the texts
kernel_name: greet
expect_printf: 1
expect_printf: two
or_printf: three

[test]
name: pass: alignments
kernel_name: second
arg_in:  1 buffer wide[] 1 2  3 4
arg_out: 0 buffer int[] 4
!*/

typedef struct __attribute__((aligned(16))) { char a; short b __attribute__((aligned(4))); } wide;

kernel void place(global uint *size, global uint *places) {
    if (get_global_id(0) == 0) *size = get_local_size(0);
    places[get_global_id(0)] = get_local_id(0);
}

kernel void greet(void) { printf("1\n2\n"); }
kernel void second(global int *out, global wide *in) { *out = in[1].b; }
