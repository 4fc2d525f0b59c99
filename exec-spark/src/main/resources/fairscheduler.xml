<?xml version="1.0"?>
<!-- Spark's own default pool is first in, first out, even when its scheduler is fair. -->
<allocations>
  <pool name="default">
    <schedulingMode>FAIR</schedulingMode>
    <weight>1</weight>
    <minShare>0</minShare>
  </pool>
</allocations>
