#ifndef SUP_THREADS_SYSTEM_WINDOWS_H
#define SUP_THREADS_SYSTEM_WINDOWS_H

#define WIN32_LEAN_AND_MEAN
#include <supple/base.h>
#include <windows.h>

typedef struct system_thread {
    void (*main)(void *user);
    void *user;
    HANDLE handle;
} system_thread;

typedef struct system_gate {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
} system_gate;

static inline DWORD WINAPI enter_thread(void *user) {
    const system_thread *thread = user;
    thread->main(thread->user);
    return 0;
}

static inline bool start_thread(system_thread *thread) {
    thread->handle = CreateThread(NULL, (size_t)4 << 20, enter_thread, thread,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

static inline void join_thread(system_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static inline void make_gate(system_gate *gate) {
    InitializeSRWLock(&gate->lock);
    InitializeConditionVariable(&gate->condition);
}

static inline void free_gate(system_gate *gate) {
    (void)gate;
}

static inline void lock_gate(system_gate *gate) {
    AcquireSRWLockExclusive(&gate->lock);
}

static inline void unlock_gate(system_gate *gate) {
    ReleaseSRWLockExclusive(&gate->lock);
}

static inline void await_gate(system_gate *gate) {
    SleepConditionVariableSRW(&gate->condition, &gate->lock, INFINITE, 0);
}

static inline void signal_gate(system_gate *gate) {
    WakeConditionVariable(&gate->condition);
}

static inline uint32_t count_cores(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static inline void yield_core(void) {
    SwitchToThread();
}

static inline uint64_t microseconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (uint64_t)((double)ticks.QuadPart * 1e6 / (double)rate.QuadPart);
}

#endif
