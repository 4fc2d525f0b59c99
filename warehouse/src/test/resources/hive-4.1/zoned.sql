-- Run on Apache Hive 4.1.0 with -Duser.timezone=America/Los_Angeles.
CREATE TABLE zoned_text (ts TIMESTAMP);
INSERT INTO zoned_text VALUES ('2015-07-01 03:00:00.5'), ('2015-01-01 23:00:00'), ('1850-06-01 12:00:00'), ('1400-06-01 12:00:00');
CREATE TABLE zoned_parquet STORED AS PARQUET AS SELECT * FROM zoned_text;
CREATE TABLE zoned_avro STORED AS AVRO AS SELECT * FROM zoned_text;
CREATE TABLE zoned_orc STORED AS ORC AS SELECT * FROM zoned_text;
CREATE TABLE zoned_rcfile STORED AS RCFILE AS SELECT * FROM zoned_text;
SET hive.parquet.timestamp.write.legacy.conversion.enabled=true;
SET hive.avro.timestamp.write.legacy.conversion.enabled=true;
INSERT INTO zoned_parquet SELECT * FROM zoned_text;
INSERT INTO zoned_avro SELECT * FROM zoned_text;
