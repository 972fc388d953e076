lwc_add_program(firmware firmware.c lwc)
lwc_add_program(envelopes envelopes.c lwc)
