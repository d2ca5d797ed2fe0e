#!lua flags=allow-oom
-- A game and its undelivered entries. If anything is owed, this counts as an attempt to deliver it.
local game, log = KEYS[1], KEYS[2]
if redis.call('EXISTS', KEYS[3]) == 1 then
  game, log = KEYS[3], KEYS[4]
end

local stored = redis.call('HMGET', game, 'format', 'variant', 'state')
if not stored[3] then
  return false
end
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local delivered = tonumber(redis.call('HGET', game, 'delivered') or 0)
local deleted_at = tonumber(redis.call('HGET', game, 'deleted_at')) or false
local entries = redis.call('LRANGE', log, delivered, delivered + ARGV[1] - 1)
local attempts = 0
if #entries > 0 or deleted_at then
  attempts = redis.call('HINCRBY', game, 'attempts', 1)
  redis.call('HSETNX', game, 'first_attempt', now)
end
local first_attempt = tonumber(redis.call('HGET', game, 'first_attempt') or now)
return { stored, delivered, entries, deleted_at, attempts, first_attempt, now }
