#!lua flags=no-writes
-- Under each heading, the highest entries below a position.
local index, before, count = KEYS[1], ARGV[1], ARGV[2]

local found = {}
for i = 3, #ARGV do
  local from, to = '(' .. ARGV[i] .. before, '(' .. ARGV[i]
  for _, entry in ipairs(redis.call('ZRANGE', index, from, to, 'BYLEX', 'REV', 'LIMIT', 0, count)) do
    table.insert(found, entry)
  end
end
return found
