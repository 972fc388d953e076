/* liblwc: lightweight authenticated encryption. This header brings in all but research.h.
 *
 * The library allocates nothing and does no I/O. Its only state is what the processor can do
 * and the choice of back end, both atomic, so any function may run on any thread. It needs only
 * memcpy and memset from its host, and getauxval on AArch64 Linux.
 */
#ifndef LWC_LWC_H
#define LWC_LWC_H

#include <lwc/ascon.h>
#include <lwc/ascon_hash.h>
#include <lwc/ascon_options.h>
#include <lwc/colm.h>
#include <lwc/common.h>
#include <lwc/cyclist.h>
#include <lwc/delirium.h>
#include <lwc/dispatch.h>
#include <lwc/dumbo.h>
#include <lwc/jumbo.h>
#include <lwc/keyring.h>
#include <lwc/lightmac.h>
#include <lwc/masked.h>
#include <lwc/stack.h>
#include <lwc/stream.h>
#include <lwc/sundae.h>
#include <lwc/xoodyak.h>

#endif
