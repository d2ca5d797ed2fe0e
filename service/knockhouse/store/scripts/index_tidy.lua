#!lua flags=allow-oom
-- Leave a game with exactly the given entries, unless others are for a commit still on its way.
local index, filed = KEYS[1], KEYS[2]
local game, seen, lifetime, in_flight = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])

local stored = redis.call('HGET', filed, game)
local record = stored and cjson.decode(stored) or { version = 0, seconds = 0, entries = {} }
if seen < record.version and 1000 * (redis.call('TIME')[1] - record.seconds) < in_flight then
  return 0
end
for _, entry in ipairs(record.entries) do
  redis.call('ZREM', index, entry)
end
-- With no commit on its way, a game that is next found missing has really gone.
record.version, record.entries = 0, { unpack(ARGV, 5) }
for _, entry in ipairs(record.entries) do
  redis.call('ZADD', index, 0, entry)
end
if #record.entries == 0 then
  redis.call('HDEL', filed, game)
else
  redis.call('HSET', filed, game, cjson.encode(record))
end
redis.call('EXPIRE', index, lifetime)
redis.call('EXPIRE', filed, lifetime)
return 1
