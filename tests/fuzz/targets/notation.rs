#![no_main]
libfuzzer_sys::fuzz_target!(|input: &[u8]| match3::internal::fuzz::notation(input));
