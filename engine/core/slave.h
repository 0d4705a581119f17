/* core/slave.h: starting the slave SH-2, which then runs jobs. */
#pragma once

#include <dn/result.h>

/** DN_OK, or DN_ERR_TIMEOUT if it does not report. */
DnResult dn_slave_init(void);

/** Where start.S sends the slave. */
_Noreturn void dn_slave_main(void);
