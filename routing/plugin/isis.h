/* A command that removes IS-IS's routes from zebra.
 *
 *   savin forget isis
 *
 * When isisd is told to stop, it leaves behind the routes that both its levels had. */
#pragma once

void isis_install_command(void);
