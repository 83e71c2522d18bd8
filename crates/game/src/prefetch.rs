//! A hint to the CPU's cache, for the searches' tables.
#![allow(unsafe_code)]

/// Begins to load the start of `value` into the cache, so that a read soon after need not wait.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    const { assert!(size_of::<T>() > 0) };
    let address = std::ptr::from_ref(value);
    // SAFETY: a prefetch has no effect but on the cache, and every x86-64 CPU has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    // The intrinsic for `prfm` is not in stable Rust.
    // SAFETY: a prefetch has no effect but on the cache, and every ARM64 CPU has it.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{address}]",
            address = in(reg) address,
            options(readonly, nostack, preserves_flags),
        );
    }
    // WebAssembly has no prefetch, but reads that follow each other closely miss together.
    // SAFETY: `value` has a first byte, and with no atomics there is no other thread.
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    unsafe {
        address.cast::<std::mem::MaybeUninit<u8>>().read_volatile();
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
