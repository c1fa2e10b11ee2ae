# Linux on AArch64, with Debian's cross gcc, or with clang and that gcc's libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
endif()
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
# qemu then needs no Arm libraries to run a program.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
