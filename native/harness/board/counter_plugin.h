#ifndef COUNTER_PLUGIN_H
#define COUNTER_PLUGIN_H

/* Under counter_plugin.c, each read of this descriptor gives the instructions run so far. */
enum { COUNTER_DESCRIPTOR = 200 };

#endif
