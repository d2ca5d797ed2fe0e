#!lua flags=allow-oom
-- A write that leaves nothing behind. WAIT covers only writes, so one follows each read: replicas
-- that confirm it have all that the read saw, and still follow this primary.
redis.call('INCR', KEYS[1])
redis.call('UNLINK', KEYS[1])
