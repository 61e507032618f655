#include <amil/amil.h>

int main(void) { return amil_plugin_api(AMIL_API_VERSION) ? 0 : 1; }
