<?xml version="1.0" encoding="UTF-8"?>
<!-- Spark's Log4j 2 replaces the cluster's Log4j 1 in a container. The log goes where YARN's pages look for it. -->
<Configuration status="warn" shutdownHook="disable">
  <Appenders>
    <File name="syslog" fileName="${sys:yarn.app.container.log.dir}/syslog">
      <PatternLayout pattern="%d{ISO8601} %p [%t] %c: %m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="syslog"/>
    </Root>
  </Loggers>
</Configuration>
