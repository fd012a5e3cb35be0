/*!
# OpenCL C 6.15.14.2: ordinary characters, and the conversions c, s and %.
[config]
name: printf of text
clc_version_min: 12

[test]
name: a format with no conversion is copied
kernel_name: plain
expect_printf: "tab\t quote\" backslash\\ 100%\n"

[test]
name: c prints one character
kernel_name: characters
arg_in:  0 int 0x41
expect_printf: [A] [  B] [C  ]

[test]
name: s takes a width and a precision
kernel_name: strings
expect_printf: [kernel] [  kernel] [kernel  ] [ker] [  ke]

[test]
name: a string is not read as a format
kernel_name: odd_strings
expect_printf: [%d] []
!*/

kernel void plain(void) { printf("tab\t quote\" backslash\\ 100%%\n"); }
kernel void characters(int c) { printf("[%c] [%3c] [%-3c]\n", c, c + 1, c + 2); }
kernel void strings(void) {
    printf("[%s] [%8s] [%-8s] [%.3s] [%4.2s]\n", "kernel", "kernel", "kernel", "kernel", "kernel");
}
kernel void odd_strings(void) { printf("[%s] [%s]\n", "%d", ""); }
