<?xml version="1.0" encoding="UTF-8"?>
<!-- All that the local job runner needs from outside the job's own configuration. -->
<configuration>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>org.apache.hadoop.fs.local.LocalFs</value>
  </property>
</configuration>
