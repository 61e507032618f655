#include <amil/amil.h>

int main(void) { return amil_plugin_api(AMIL_API_VERSION) != NULL ? 0 : 1; }
