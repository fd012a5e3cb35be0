/*!
[config]
clc_version_min: 12
kernel_name: count

[test]
name: pass: lines
expect_printf: item 0
expect_printf: half 0.5

[test]
name: fail: lines
expect_printf: item 0
expect_printf: half 0.6

[test]
name: fail: a line too many
expect_printf: item 0

[test]
name: fail: lines in another order
expect_printf: half 0.5
expect_printf: item 0

[test]
name: pass: any order
global_size: 2
printf_order: any
expect_printf: "half 0.5\nhalf 0.5\n"
expect_printf: "item 1\nitem 0\n"

[test]
name: fail: any order
global_size: 2
printf_order: any
expect_printf: "half 0.5\nhalf 0.5\n"
expect_printf: "item 1\nitem 1\n"

[test]
name: pass: to the byte
kernel_name: odd
expect_printf: "\x23\t\"end\""

[test]
name: fail: to the byte
kernel_name: odd
expect_printf: "\x23\t\"end\"\n"
!*/

kernel void count(void) {
    printf("item %d\nhalf %.1f\n", (int)get_global_id(0), 0.5f);
}

kernel void odd(void) {
    printf("#\t\"end\"");
}
