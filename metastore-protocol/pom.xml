<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>metastore-protocol</artifactId>
  <description>The Thrift classes of Hive 4.1's metastore, moved to skep.hms so that they can be loaded beside those of Hive 2.3.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-standalone-metastore-common</artifactId>
      <version>${hive.reference.version}</version>
      <!-- This keeps the original off the class path of other modules. -->
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <!--
    The classes are unpacked as if they had been compiled here, so that a build that stops before
    the package phase finds them. That is done once, since doing it again would make Maven
    recompile every other module. Run mvn clean after changing this build or Hive's version.
  -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${relocated}</skip>
              <outputFile>${project.build.directory}/relocated.zip</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>dev.skep:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <includes>
                    <include>META-INF/LICENSE</include>
                    <include>META-INF/NOTICE</include>
                    <include>org/apache/hadoop/hive/metastore/api/**</include>
                    <include>org/apache/hadoop/hive/metastore/utils/StringUtils*</include>
                  </includes>
                  <!-- Skep is only a blocking client of this protocol. -->
                  <excludes>
                    <exclude>**/ThriftHiveMetastore$Async*</exclude>
                    <exclude>**/ThriftHiveMetastore$Processor*</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <!-- Not below dev.skep, which NullAway takes for Skep's own annotated code. -->
                <relocation>
                  <pattern>org.apache.hadoop.hive.metastore</pattern>
                  <shadedPattern>skep.hms</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <!-- A profile could not decide this, because Maven chooses profiles before it cleans. -->
          <execution>
            <id>look-for-classes</id>
            <phase>initialize</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <exportAntProperties>true</exportAntProperties>
              <target>
                <condition property="relocated" else="false">
                  <available file="${project.build.directory}/relocated"/>
                </condition>
              </target>
            </configuration>
          </execution>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${relocated}</skip>
              <target>
                <unzip src="${project.build.directory}/relocated.zip" dest="${project.build.outputDirectory}"/>
                <touch file="${project.build.directory}/relocated"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
