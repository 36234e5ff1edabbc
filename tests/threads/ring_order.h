/* Shows ThreadSanitizer the order that DPDK's rings have on x86. It comes before each source.
 *
 * There they rely on the processor, with plain loads and stores. Their C11 form says the same
 * with atomics. But a producer releases all 64 bits of its tail and the consumer acquires the
 * upper 32, which the sanitizer takes for another variable. */
#pragma once

#define RTE_USE_C11_MEM_MODEL 1

#include <rte_config.h>
#include <rte_stdatomic.h>
#include <sanitizer/tsan_interface.h>
#include <stdint.h>

#undef rte_atomic_load_explicit
#define rte_atomic_load_explicit(address, order)                                                   \
	({                                                                                         \
		__auto_type loaded = __atomic_load_n(address, order);                              \
		if ((order) == rte_memory_order_acquire)                                           \
			__tsan_acquire((void *)((uintptr_t)(address) & ~(uintptr_t)7));            \
		loaded;                                                                            \
	})
