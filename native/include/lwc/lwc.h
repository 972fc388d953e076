/* liblwc: lightweight authenticated encryption. This header brings in all the others.
 *
 * The library allocates nothing, does no I/O and keeps no state of its own, so any
 * function may run on any thread. It needs only memcpy and memset from its host.
 */
#ifndef LWC_LWC_H
#define LWC_LWC_H

#include <lwc/common.h>
#include <lwc/delirium.h>
#include <lwc/dumbo.h>
#include <lwc/jumbo.h>
#include <lwc/stream.h>

#endif
