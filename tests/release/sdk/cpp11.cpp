#include <tween.h>

static_assert(__cplusplus == 201103L, "linking libtween leaves the program's standard alone");

int main() { return tween_version() / 1000 != TWEEN_VERSION_MAJOR * 1000 + TWEEN_VERSION_MINOR; }
