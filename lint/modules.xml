<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- The layers of docs/architecture.md. The innermost rule that matches an import decides. -->
<import-control pkg="dev.skep" strategyOnMismatch="allowed">
  <allow pkg="dev.skep.api"/>
  <disallow pkg="dev.skep"/>
  <disallow pkg="org.apache.spark"/>
  <disallow pkg="scala"/>
  <disallow pkg="skep.hms"/>

  <subpackage name="api" strategyOnMismatch="disallowed">
    <allow class="com.sun.management.ThreadMXBean"/>
    <allow pkg="(dev\.skep\.api|java|org\.jspecify)" regex="true"/>
  </subpackage>

  <subpackage name="sql" strategyOnMismatch="disallowed">
    <allow pkg="(dev\.skep\.(api|sql)|java|org\.jspecify)" regex="true"/>
  </subpackage>

  <subpackage name="warehouse">
    <allow pkg="dev.skep.warehouse"/>
    <subpackage name="(catalog\.stored|metastore)" regex="true">
      <allow pkg="skep.hms"/>
    </subpackage>
    <subpackage name="format">
      <allow pkg="(org\.apache\.spark|scala)" regex="true"/>
    </subpackage>
  </subpackage>

  <subpackage name="compiler">
    <allow pkg="(dev\.skep\.(sql|warehouse|compiler)|org\.apache\.spark|scala)" regex="true"/>
  </subpackage>

  <subpackage name="exec.spark">
    <allow pkg="(dev\.skep\.(sql|warehouse|compiler|exec\.spark)|org\.apache\.spark|scala)" regex="true"/>
  </subpackage>

  <subpackage name="exec.mr">
    <allow pkg="(dev\.skep\.(sql|warehouse|compiler|exec\.mr)|org\.apache\.spark|scala)" regex="true"/>
  </subpackage>

  <subpackage name="backend">
    <allow pkg="(dev\.skep\.(sql|warehouse|compiler|backend)|org\.apache\.spark|scala)" regex="true"/>
  </subpackage>

  <subpackage name="hooks">
    <allow pkg="dev.skep.hooks"/>
  </subpackage>

  <subpackage name="worker">
    <allow pkg="dev\.skep\.(sql|worker)" regex="true"/>
  </subpackage>

  <subpackage name="session">
    <allow pkg="dev\.skep\.(sql|session)" regex="true"/>
  </subpackage>

  <subpackage name="gateway">
    <allow pkg="dev\.skep\.(session|worker|gateway)" regex="true"/>
  </subpackage>

  <!-- The clients know the server only by its protocol. -->
  <subpackage name="jdbc">
    <allow pkg="dev.skep.jdbc"/>
    <disallow pkg="(dev\.skep|org\.apache\.hadoop)" regex="true"/>
  </subpackage>

  <subpackage name="shell">
    <allow pkg="dev\.skep\.(jdbc|shell)" regex="true"/>
    <disallow pkg="dev.skep"/>
  </subpackage>

  <!-- These drive or package the whole. -->
  <subpackage name="benchmarks" strategyOnMismatch="allowed"/>
  <subpackage name="distribution" strategyOnMismatch="allowed"/>
</import-control>
