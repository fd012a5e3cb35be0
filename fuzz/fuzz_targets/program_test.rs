#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| clcheck::fuzzing::test_file("program_test", bytes));
