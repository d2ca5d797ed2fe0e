#!lua flags=allow-oom
-- Lease entries from each list: first those whose lease or pause has ended, then those now due.
local lifetime = ARGV[1]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local reply = { now }
for list = 1, #KEYS / 3 do
  local due, held = KEYS[3 * list - 2], KEYS[3 * list - 1]
  local wanted, lease = tonumber(ARGV[2 * list]), tonumber(ARGV[2 * list + 1])
  local claimed = redis.call('ZRANGE', held, 0, now, 'BYSCORE', 'LIMIT', 0, wanted)
  local fresh = redis.call('ZRANGE', due, 0, now, 'BYSCORE', 'LIMIT', 0, wanted - #claimed)
  for _, entry in ipairs(fresh) do
    redis.call('ZREM', due, entry)
    table.insert(claimed, entry)
  end
  for _, entry in ipairs(claimed) do
    redis.call('ZADD', held, now + lease, entry)
    redis.call('EXPIRE', held, lifetime)
  end
  table.insert(reply, claimed)
end
return reply
