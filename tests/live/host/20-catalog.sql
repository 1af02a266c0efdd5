-- The catalog views, as tables, with a small application in them: library DEPOT, and an older copy in DEPOTOLD.
CREATE SCHEMA IF NOT EXISTS qsys2;
CREATE SCHEMA IF NOT EXISTS depot;
CREATE SCHEMA IF NOT EXISTS depotold;

CREATE TABLE qsys2.systables (
  table_schema text, table_name text, system_table_name char(10), table_type char(1), file_type char(1) DEFAULT 'D',
  table_text text DEFAULT '', long_comment text, last_altered_timestamp timestamp DEFAULT '2024-03-01 08:00:00',
  system_table char(1) DEFAULT 'N', system_table_schema char(10), base_table_schema text, base_table_name text);
CREATE TABLE qsys2.syscolumns (
  table_schema text, table_name text, system_table_name char(10), column_name text, system_column_name char(10),
  ordinal_position int, data_type text, length int, numeric_precision int, numeric_scale int, character_maximum_length int,
  is_nullable char(1) DEFAULT 'N', has_default char(1) DEFAULT 'N', column_default text, column_text text,
  column_heading text, ccsid int, is_identity text DEFAULT 'NO', hidden char(1) DEFAULT 'N', system_table_schema char(10));
CREATE VIEW qsys2.syscolumns2 AS SELECT * FROM qsys2.syscolumns;
CREATE TABLE qsys2.sysindexes (index_schema text, index_name text, table_schema text, table_name text, is_unique char(1));
CREATE TABLE qsys2.syskeys (
  index_schema text, index_name text, system_index_schema char(10), system_index_name char(10), column_name text,
  ordinal_position int, ordering char(1));
CREATE TABLE qsys2.syspartitionindexes (
  table_schema text, table_name text, system_table_schema char(10), system_table_name char(10), table_partition text,
  index_schema text, index_name text, system_index_schema char(10), system_index_name char(10), index_type text,
  "unique" int, number_key_columns int, column_names text, sparse text, search_condition text, index_text text,
  last_query_use timestamp);
CREATE TABLE qsys2.syscst (
  constraint_schema text, constraint_name text, constraint_type text, table_schema text, table_name text);
CREATE TABLE qsys2.syskeycst (
  constraint_schema text, constraint_name text, table_schema text, table_name text, column_name text, ordinal_position int);
CREATE TABLE qsys2.sysrefcst (
  constraint_schema text, constraint_name text, unique_constraint_schema text, unique_constraint_name text);
CREATE TABLE qsys2.syschkcst (constraint_schema text, constraint_name text, check_clause text);
CREATE TABLE qsys2.sysviews (
  table_schema text, table_name text, view_definition text, check_option char(1), system_view_schema char(10),
  system_view_name char(10), is_updatable char(1));
CREATE TABLE qsys2.sysviewdep (
  view_schema text, view_name text, system_view_schema char(10), object_schema text, object_name text);
CREATE TABLE qsys2.systriggers (
  trigger_schema text, trigger_name text, event_manipulation text, event_object_schema text, event_object_table text,
  system_event_object_schema char(10), system_event_object_table char(10), action_timing text, action_orientation text,
  action_condition text, action_statement text, trigger_program_library text, trigger_program_name text,
  enabled char(1), operative char(1), trigger_text text);
CREATE TABLE qsys2.systrigdep (
  trigger_schema text, trigger_name text, object_schema text, object_name text, object_type text,
  system_object_schema char(10), system_object_name char(10));
CREATE TABLE qsys2.sysroutines (
  routine_schema text, routine_name text, specific_schema text, specific_name text, routine_type text,
  external_language text, external_name text, routine_definition text, long_comment text);
CREATE TABLE qsys2.sysparms (
  specific_schema text, specific_name text, ordinal_position int, parameter_mode text, parameter_name text, data_type text,
  character_maximum_length int, numeric_precision int, numeric_scale int, is_nullable text DEFAULT 'YES', "default" text,
  row_type char(1) DEFAULT 'P');
CREATE TABLE qsys2.sysroutinedep (
  specific_schema text, specific_name text, object_schema text, object_name text, object_type text);
CREATE TABLE qsys2.systablestat (
  table_schema text, table_name text, system_table_schema char(10), system_table_name char(10),
  number_partitions int DEFAULT 1, number_rows bigint, number_deleted_rows bigint DEFAULT 0, data_size bigint,
  insert_operations bigint, update_operations bigint, delete_operations bigint, last_change_timestamp timestamp,
  last_used_timestamp timestamp, days_used_count int);
CREATE TABLE IF NOT EXISTS qsys2.syspartitionstat (
  table_schema text, table_name text, system_table_schema char(10), system_table_name char(10), number_rows bigint,
  number_deleted_rows bigint DEFAULT 0, data_size bigint, insert_operations bigint, update_operations bigint,
  delete_operations bigint, last_change_timestamp timestamp, last_used_timestamp timestamp, days_used_count int,
  table_partition text, system_table_member char(10), source_type text, partition_text text, create_timestamp timestamp,
  last_source_update_timestamp timestamp);
CREATE TABLE qsys2.sysixadv (
  table_schema text, table_name text, key_columns_advised text, index_type text, times_advised bigint,
  last_advised timestamp, leading_column_keys text, reason_advised text, mti_used bigint, system_table_schema char(10));
CREATE TABLE IF NOT EXISTS qsys2.sysprogramstmtstat (program_schema text, program_name text, statement_text text);

INSERT INTO qsys2.systables (table_schema, table_name, system_table_name, table_type, file_type, table_text) VALUES
  ('DEPOT', 'CARRIER', 'CARRIER', 'P', 'D', 'Carriers'),
  ('DEPOT', 'CARRIERL1', 'CARRIERL1', 'L', 'D', 'Active carriers by name'),
  ('DEPOT', 'SHIPMENT_HEADER', 'SHPHDR', 'T', 'D', 'Shipments'),
  ('DEPOT', 'SHIPMENT_LINE', 'SHPLIN', 'T', 'D', 'Shipment lines'),
  ('DEPOT', 'OPEN_SHIPMENTS', 'OPEN_00001', 'V', 'D', 'Shipments not yet delivered'),
  ('DEPOT', 'SHIPMENTS', 'SHIPMENTS', 'A', 'D', ''),
  ('DEPOT', 'ZÄHLER', 'ZÄHLER', 'P', 'D', 'Zähler für Aufträge'),
  ('DEPOT', 'QRPGLESRC', 'QRPGLESRC', 'P', 'S', 'RPG source'),
  ('DEPOT', 'SYSCOLUMNS', 'SYSCOLUMNS', 'V', 'D', 'SQL catalog view'),
  ('DEPOTOLD', 'CARRIER', 'CARRIER', 'P', 'D', 'Carriers before the merger');
UPDATE qsys2.systables SET system_table = 'Y' WHERE table_name = 'SYSCOLUMNS';
UPDATE qsys2.systables SET base_table_schema = 'DEPOT', base_table_name = 'SHIPMENT_HEADER' WHERE table_type = 'A';
UPDATE qsys2.systables SET system_table_schema = table_schema;

INSERT INTO qsys2.syscolumns
  (table_name, ordinal_position, column_name, system_column_name, data_type, length, numeric_scale, ccsid, column_text) VALUES
  ('CARRIER', 1, 'CRID', 'CRID', 'NUMERIC', 5, 0, NULL, 'Carrier number'),
  ('CARRIER', 2, 'CRNAME', 'CRNAME', 'CHAR', 30, NULL, 273, 'Carrier name'),
  ('CARRIER', 3, 'CRSTAT', 'CRSTAT', 'CHAR', 1, NULL, 273, 'A=active, D=deleted'),
  ('CARRIER', 4, 'CRNOTE', 'CRNOTE', 'CHAR', 20, NULL, 65535, 'Remark'),
  ('CARRIERL1', 1, 'CRID', 'CRID', 'NUMERIC', 5, 0, NULL, 'Carrier number'),
  ('CARRIERL1', 2, 'CRNAME', 'CRNAME', 'CHAR', 30, NULL, 273, 'Carrier name'),
  ('SHIPMENT_HEADER', 1, 'SHIPMENT_ID', 'SHID', 'INTEGER', 4, 0, NULL, 'Shipment number'),
  ('SHIPMENT_HEADER', 2, 'CARRIER_ID', 'SHCRID', 'NUMERIC', 5, 0, NULL, 'Carrier number'),
  ('SHIPMENT_HEADER', 3, 'STATUS', 'STATUS', 'CHAR', 1, NULL, 273, 'O=open, D=delivered'),
  ('SHIPMENT_HEADER', 4, 'DELIVERED_AT', 'SHDLVD', 'TIMESTMP', 10, NULL, NULL, NULL),
  ('SHIPMENT_LINE', 1, 'SHIPMENT_ID', 'SLSHID', 'INTEGER', 4, 0, NULL, 'Shipment number'),
  ('SHIPMENT_LINE', 2, 'LINE_NUMBER', 'SLLINE', 'SMALLINT', 2, 0, NULL, NULL),
  ('SHIPMENT_LINE', 3, 'WEIGHT', 'WEIGHT', 'DECIMAL', 7, 2, NULL, 'Weight in kg'),
  ('OPEN_SHIPMENTS', 1, 'SHIPMENT_ID', 'SHID', 'INTEGER', 4, 0, NULL, 'Shipment number'),
  ('ZÄHLER', 1, 'GRÖßE', 'GRÖßE', 'DECIMAL', 9, 0, NULL, 'Nächste Nummer'),
  ('QRPGLESRC', 1, 'SRCSEQ', 'SRCSEQ', 'NUMERIC', 6, 2, NULL, NULL),
  ('QRPGLESRC', 2, 'SRCDAT', 'SRCDAT', 'NUMERIC', 6, 0, NULL, NULL),
  ('QRPGLESRC', 3, 'SRCDTA', 'SRCDTA', 'CHAR', 100, NULL, 273, NULL);
UPDATE qsys2.syscolumns c SET table_schema = 'DEPOT', system_table_schema = 'DEPOT', system_table_name = t.system_table_name
  FROM qsys2.systables t WHERE t.table_schema = 'DEPOT' AND t.table_name = c.table_name;
INSERT INTO qsys2.syscolumns (table_schema, system_table_schema, table_name, system_table_name, ordinal_position,
  column_name, system_column_name, data_type, length, numeric_scale)
  VALUES ('DEPOTOLD', 'DEPOTOLD', 'CARRIER', 'CARRIER', 1, 'CRID', 'CRID', 'NUMERIC', 3, 0);
UPDATE qsys2.syscolumns SET character_maximum_length = length WHERE data_type = 'CHAR';
UPDATE qsys2.syscolumns SET numeric_precision = length WHERE data_type IN ('NUMERIC', 'DECIMAL');
UPDATE qsys2.syscolumns SET is_identity = 'YES' WHERE table_name = 'SHIPMENT_HEADER' AND column_name = 'SHIPMENT_ID';
UPDATE qsys2.syscolumns SET is_nullable = 'Y' WHERE column_name = 'DELIVERED_AT';
UPDATE qsys2.syscolumns SET has_default = 'Y', column_default = '''O''' WHERE column_name = 'STATUS';
UPDATE qsys2.syscolumns SET column_heading = 'Gross               weight' WHERE column_name = 'WEIGHT';

INSERT INTO qsys2.sysindexes VALUES ('DEPOT', 'SHIPMENT_BY_CARRIER', 'DEPOT', 'SHIPMENT_HEADER', 'D');
INSERT INTO qsys2.syskeys VALUES
  ('DEPOT', 'SHIPMENT_BY_CARRIER', 'DEPOT', 'SHPHDRI1', 'CARRIER_ID', 1, 'A'),
  ('DEPOT', 'SHIPMENT_BY_CARRIER', 'DEPOT', 'SHPHDRI1', 'SHIPMENT_ID', 2, 'D');
INSERT INTO qsys2.syspartitionindexes (table_name, system_table_name, table_partition, index_name, system_index_name,
  index_type, "unique", number_key_columns, column_names, sparse, index_text) VALUES
  ('CARRIER', 'CARRIER', 'CARRIER', 'CARRIERL1', 'CARRIERL1', 'LOGICAL', 2, 1, 'CRNAME', 'YES', 'Active carriers by name'),
  ('CARRIER', 'CARRIER', 'CARRIER', 'CARRIER', 'CARRIER', 'PHYSICAL', 0, 1, 'CRID', 'NO', 'Carriers'),
  ('CARRIER', 'CARRIER', 'ARCHIVE', 'CARRIER', 'CARRIER', 'PHYSICAL', 0, 1, 'CRID', 'NO', 'Carriers'),
  ('SHIPMENT_HEADER', 'SHPHDR', 'SHPHDR', 'SHIPMENT_KEY', NULL, 'PRIMARY KEY', 0, 1, 'SHIPMENT_ID', 'NO', NULL),
  ('SHIPMENT_HEADER', 'SHPHDR', 'SHPHDR', 'SHIPMENT_BY_CARRIER', 'SHPHDRI1', 'INDEX', 2, 2, 'CARRIER_ID, SHIPMENT_ID DESC', 'NO', NULL),
  ('SHIPMENT_LINE', 'SHPLIN', 'SHPLIN', 'LINE_KEY', NULL, 'PRIMARY KEY', 0, 2, 'SHIPMENT_ID, LINE_NUMBER', 'NO', NULL),
  ('SHIPMENT_LINE', 'SHPLIN', 'SHPLIN', 'LINE_SHIPMENT', NULL, 'FOREIGN KEY', 2, 1, 'SHIPMENT_ID', 'NO', NULL);
UPDATE qsys2.syspartitionindexes
  SET table_schema = 'DEPOT', system_table_schema = 'DEPOT', index_schema = 'DEPOT', system_index_schema = 'DEPOT';

INSERT INTO qsys2.syscst VALUES
  ('DEPOT', 'SHIPMENT_KEY', 'PRIMARY KEY', 'DEPOT', 'SHIPMENT_HEADER'),
  ('DEPOT', 'LINE_KEY', 'PRIMARY KEY', 'DEPOT', 'SHIPMENT_LINE'),
  ('DEPOT', 'LINE_SHIPMENT', 'FOREIGN KEY', 'DEPOT', 'SHIPMENT_LINE'),
  ('DEPOT', 'LINE_WEIGHT', 'CHECK', 'DEPOT', 'SHIPMENT_LINE');
INSERT INTO qsys2.syskeycst VALUES
  ('DEPOT', 'SHIPMENT_KEY', 'DEPOT', 'SHIPMENT_HEADER', 'SHIPMENT_ID', 1),
  ('DEPOT', 'LINE_KEY', 'DEPOT', 'SHIPMENT_LINE', 'LINE_NUMBER', 2),
  ('DEPOT', 'LINE_KEY', 'DEPOT', 'SHIPMENT_LINE', 'SHIPMENT_ID', 1),
  ('DEPOT', 'LINE_SHIPMENT', 'DEPOT', 'SHIPMENT_LINE', 'SHIPMENT_ID', 1);
INSERT INTO qsys2.sysrefcst VALUES ('DEPOT', 'LINE_SHIPMENT', 'DEPOT', 'SHIPMENT_KEY');
INSERT INTO qsys2.syschkcst VALUES ('DEPOT', 'LINE_WEIGHT', 'WEIGHT > 0');

INSERT INTO qsys2.sysviews VALUES ('DEPOT', 'OPEN_SHIPMENTS',
  'SELECT SHIPMENT_ID FROM DEPOT.SHIPMENT_HEADER WHERE STATUS = ''O''', 'N', 'DEPOT', 'OPEN_00001', 'Y');
INSERT INTO qsys2.sysviewdep VALUES ('DEPOT', 'OPEN_SHIPMENTS', 'DEPOT', 'DEPOT', 'SHIPMENT_HEADER');

INSERT INTO qsys2.systriggers VALUES
  ('DEPOT', 'STAMP_DELIVERY', 'UPDATE', 'DEPOT', 'SHIPMENT_HEADER', 'DEPOT', 'SHPHDR', 'BEFORE', 'ROW', 'N.STATUS = ''D''',
   'SET N.DELIVERED_AT = CURRENT TIMESTAMP', 'DEPOT', 'STAMP00001', 'Y', 'Y', 'Stamps a delivery'),
  ('DEPOT', 'QSYS_TRIG_DEPOT______CARRIER____000001', 'DELETE', 'DEPOT', 'CARRIER', 'DEPOT', 'CARRIER', 'AFTER', 'ROW', NULL,
   NULL, 'DEPOT', 'CRAUDIT', 'N', 'Y', NULL);
INSERT INTO qsys2.systrigdep VALUES ('DEPOT', 'STAMP_DELIVERY', 'DEPOT', 'SHIPMENT_HEADER', 'TABLE', 'DEPOT', 'SHPHDR');

INSERT INTO qsys2.sysroutines VALUES
  ('DEPOT', 'CLOSE_SHIPMENT', 'DEPOT', 'CLSSHP', 'PROCEDURE', NULL, 'DEPOT/CLSSHP',
   E'BEGIN\n  UPDATE DEPOT.SHIPMENT_HEADER SET STATUS = ''D'' WHERE SHIPMENT_ID = P_ID;\nEND', 'Marks a shipment delivered'),
  ('DEPOT', 'FREIGHT', 'DEPOT', 'FREIGHT', 'FUNCTION', 'RPGLE', 'DEPOT/RATES(FREIGHT)', NULL, NULL);
INSERT INTO qsys2.sysparms (specific_schema, specific_name, ordinal_position, parameter_mode, parameter_name, data_type,
  character_maximum_length, numeric_precision, numeric_scale, row_type) VALUES
  ('DEPOT', 'CLSSHP', 1, 'IN', 'P_ID', 'INTEGER', NULL, 10, 0, 'P'),
  ('DEPOT', 'CLSSHP', 2, 'OUT', 'P_MESSAGE', 'CHARACTER VARYING', 80, NULL, NULL, 'P'),
  ('DEPOT', 'FREIGHT', 1, 'IN', 'WEIGHT', 'DECIMAL', NULL, 7, 2, 'P'),
  ('DEPOT', 'FREIGHT', 2, 'OUT', NULL, 'DECIMAL', NULL, 9, 2, 'R');
INSERT INTO qsys2.sysroutinedep VALUES ('DEPOT', 'CLSSHP', 'DEPOT', 'SHIPMENT_HEADER', 'TABLE');

INSERT INTO qsys2.systablestat (table_schema, table_name, system_table_schema, system_table_name, number_rows, number_deleted_rows) VALUES
  ('DEPOT', 'CARRIER', 'DEPOT', 'CARRIER', 3, 1), ('DEPOT', 'SHIPMENT_HEADER', 'DEPOT', 'SHPHDR', 2, 0),
  ('DEPOT', 'SHIPMENT_LINE', 'DEPOT', 'SHPLIN', 3, 0), ('DEPOT', 'ZÄHLER', 'DEPOT', 'ZÄHLER', 1, 0),
  ('DEPOTOLD', 'CARRIER', 'DEPOTOLD', 'CARRIER', 0, 0);
INSERT INTO qsys2.sysixadv (table_schema, table_name, key_columns_advised, index_type, times_advised, last_advised, system_table_schema)
  VALUES ('DEPOT', 'SHIPMENT_HEADER', 'STATUS, CARRIER_ID', 'RADIX', 42, '2024-05-06 07:08:09', 'DEPOT');

CREATE TABLE cl.related_objects (
  based_on text, sql_object_type text, schema_name text, sql_name text, library_name text, system_name text, object_text text);
INSERT INTO cl.related_objects VALUES
  ('DEPOT/CARRIER', 'KEYED LOGICAL FILE', 'DEPOT', 'CARRIERL1', 'DEPOT', 'CARRIERL1', 'Active carriers by name'),
  ('DEPOT/CARRIER', 'LOGICAL FILE', 'DEPOTOLD', 'CARRIERL9', 'DEPOTOLD', 'CARRIERL9', 'In order of arrival'),
  ('DEPOT/SHPHDR', 'VIEW', 'DEPOT', 'OPEN_SHIPMENTS', 'DEPOT', 'OPEN_00001', 'Shipments not yet delivered');
CREATE FUNCTION systools.related_objects(library text, file text) RETURNS SETOF cl.related_objects LANGUAGE sql
  AS $$ SELECT * FROM cl.related_objects WHERE based_on = library || '/' || file $$;

CREATE TABLE depot.carrier (crid numeric(5), crname char(30), crstat char(1), crnote bytea);
INSERT INTO depot.carrier VALUES
  (1, 'Müller Spedition', 'A', '\xc6c1e2e3'), (2, 'Ærø Færge', 'A', '\x40'), (3, 'Roadrunner', 'D', '\x40');
CREATE VIEW depot.carrierl1 AS SELECT crid, crname FROM depot.carrier WHERE crstat = 'A';
CREATE TABLE depot.shipment_header (shipment_id int, carrier_id numeric(5), status char(1), delivered_at timestamp);
INSERT INTO depot.shipment_header VALUES (100, 1, 'O', NULL), (101, 2, 'D', '2024-04-02 10:30:00');
CREATE TABLE depot.shipment_line (shipment_id int, line_number smallint, weight decimal(7, 2));
INSERT INTO depot.shipment_line VALUES (100, 1, 12.5), (100, 2, 0.75), (101, 1, 300);
CREATE VIEW depot.open_shipments AS SELECT shipment_id FROM depot.shipment_header WHERE status = 'O';
CREATE VIEW depot.shipments AS SELECT * FROM depot.shipment_header;
CREATE TABLE depot."ZÄHLER" ("GRÖßE" decimal(9));
INSERT INTO depot."ZÄHLER" VALUES (102);
CREATE TABLE depotold.carrier (crid numeric(3));
