// C99 6.8.4.2: the labels of a switch all differ.
// With -D REPAIRED this builds, which shows that nothing else is wrong with it.

/*!
[config]
expect_build_fail: true
!*/

kernel void run(global int *data) {
    switch (*data) {
    case 2: *data = 10; break;
#ifdef REPAIRED
    case 1 + 2: *data = 20; break;
#else
    case 1 + 1: *data = 20; break;
#endif
    }
}
