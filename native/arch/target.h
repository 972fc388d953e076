/* What the build knows of its processor. It declares no function: a kernel includes this first,
 * to turn an instruction set on before any is declared.
 */
#ifndef LWC_TARGET_H
#define LWC_TARGET_H

/* The least flash and stack: one block at a time, and one kernel for each permutation. It is the
 * default on 8- and 16-bit processors, whose whole RAM may be smaller than the wide kernels'
 * buffers.
 */
#ifndef LWC_SIZE_PROFILE
#define LWC_SIZE_PROFILE (__SIZEOF_INT__ < 4)
#endif

/* Only the kernels in portable/. */
#ifndef LWC_PORTABLE
#define LWC_PORTABLE 0
#endif

/* Tests also ask for the back ends that this target would never choose. */
#ifndef LWC_EVERY_BACKEND
#define LWC_EVERY_BACKEND 0
#endif

/* Vector kernels need __builtin_shufflevector, and assume little-endian elements. */
#if !LWC_SIZE_PROFILE && (defined(__clang__) || __GNUC__ >= 12) &&                                 \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LWC_CAN_USE_VECTORS 1
#else
#define LWC_CAN_USE_VECTORS 0
#endif

/* The functions between these may use the named extensions. No compiler flag does that, so
 * the sources build as they are in any build system.
 */
#define LWC_PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define LWC_BEGIN_EXTENSIONS(names)                                                                \
    LWC_PRAGMA(clang attribute push(__attribute__((target(names))), apply_to = function))
#define LWC_END_EXTENSIONS LWC_PRAGMA(clang attribute pop)
#else
#define LWC_BEGIN_EXTENSIONS(names) LWC_PRAGMA(GCC push_options) LWC_PRAGMA(GCC target(names))
#define LWC_END_EXTENSIONS LWC_PRAGMA(GCC pop_options)
#endif

/* The processors. Each header is empty unless the compiler targets its processor, and then
 * defines only what that one improves. The rest falls through to simd128/, and then to portable/.
 */
#if !LWC_PORTABLE
#include "armv6m/cpu.h"
#include "armv7m/cpu.h"
#include "neon/cpu.h"
#include "riscv/cpu.h"
#include "x86/cpu.h"

#include "simd128/cpu.h"
#endif

#include "portable/cpu.h"

/* Microcontrollers and WebAssembly have one back end, and so no state. */
#define LWC_CHOOSES_AT_RUN_TIME (LWC_DETECTS_FEATURES || LWC_EVERY_BACKEND)

/* Whether Elephant's widest kernels work on planes, which kernel.h explains. */
#define LWC_HAS_PLANES (LWC_HAS_WORD64 && !LWC_SIZE_PROFILE)

/* Whether a kernel may have fused loops instead, as those on 32-bit words do. */
#define LWC_HAS_FUSED_LOOPS (!LWC_HAS_PLANES || LWC_EVERY_BACKEND)

/* Whether 16 bytes move in an instruction or two. */
#define LWC_HAS_WIDE_MOVES (LWC_HAS_WORD64 && LWC_HAS_UNALIGNED && !LWC_SIZE_PROFILE)

#endif
