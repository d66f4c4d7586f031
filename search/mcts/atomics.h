/* What threads need to share one tree. On x86 and Arm, `peek` and `poke` are plain loads and stores. */
#ifndef NIPPON_ATOMICS_H
#define NIPPON_ATOMICS_H

#include <pthread.h>

#define nippon_peek(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define nippon_poke(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
#define nippon_add(place, amount) __atomic_add_fetch(place, amount, __ATOMIC_RELAXED)
#define nippon_acquire(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define nippon_publish(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)

static inline float peek_float(const float *place) {
    float value;
    __atomic_load(place, &value, __ATOMIC_RELAXED);
    return value;
}

static inline void poke_float(float *place, float value) { __atomic_store(place, &value, __ATOMIC_RELAXED); }

/* The lock is held for less time than it takes to fall asleep, so it is tried for a while first. */
static inline void lock_briefly(pthread_mutex_t *lock) {
    for (int attempt = 0; attempt < 200; attempt++)
        if (pthread_mutex_trylock(lock) == 0) return;
    pthread_mutex_lock(lock);
}

#endif
