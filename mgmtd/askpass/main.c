/* savin-askpass: what scp runs to learn an archive site's password. */
#include "mgmtd/archive/transfer.h"

#include <stdio.h>

int main(void)
{
	return puts(g_getenv(PASSWORD_VARIABLE) ?: "") < 0;
}
