// Rust's standard library takes random bytes from this library of Windows 10, which Wine 8 lacks.
// `packaging/check` builds it for Wine alone. It is in no download.

#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
