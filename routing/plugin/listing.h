/* A command of zebra's that lists a table in pages, for `show route`.
 *
 *   show savin routes VRF <within|matching> PREFIX [after PREFIX]
 *
 * zebra's own listings are built whole in memory while all routing waits. This one
 * answers with a JSON array of at most a few hundred {"prefix", "routes"}, and the
 * caller asks again, after the last of them, until it gets none. `matching` gives
 * only the longest match. */
#pragma once

void listing_install_command(void);
