-- Argo CD health for KafkaTopic, KafkaConnection and TopicPolicy. It needs no Lua library.
local status = obj.status or {}
if status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for Topicwarden to see this spec" }
end

local conditions = {}
for _, condition in ipairs(status.conditions or {}) do
  conditions[condition.type] = condition
end

local ready = conditions.Ready
if ready == nil then
  return { status = "Progressing", message = "Waiting for Topicwarden to report" }
end

local health = "Progressing"
if ready.status == "True" then
  health = "Healthy"
elseif conditions.Stalled ~= nil and conditions.Stalled.status == "True" then
  -- Held, InvalidSpec, Conflict and their like: a person has to act.
  health = "Degraded"
elseif ready.reason == "Paused" or ready.reason == "Drifted" then
  -- The spec's mode tells the operator to change nothing.
  health = "Suspended"
end
return { status = health, message = (ready.reason or "") .. ": " .. (ready.message or "") }
