CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE tables (
	id VARCHAR(24) NOT NULL, 
	version INTEGER NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	due_at DOUBLE, 
	summary TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX tables_due ON tables (due_at) WHERE due_at IS NOT NULL;
CREATE TABLE entries (
	table_id VARCHAR(24) NOT NULL, 
	version INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	PRIMARY KEY (table_id, version), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
CREATE TABLE listings (
	table_id VARCHAR(24) NOT NULL, 
	owner VARCHAR(64) NOT NULL, 
	PRIMARY KEY (table_id, owner), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
CREATE INDEX listings_owner ON listings (owner);
CREATE TABLE boards (
	id VARCHAR(24) NOT NULL, 
	owner VARCHAR(64) NOT NULL, 
	created_at DOUBLE NOT NULL, 
	board TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX boards_owner ON boards (owner);
CREATE TABLE presence (
	table_id VARCHAR(24) NOT NULL, 
	process VARCHAR(24) NOT NULL, 
	seats VARCHAR(5) NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE NOT NULL, 
	PRIMARY KEY (table_id, process)
);
CREATE TABLE households (
	owner VARCHAR(64) NOT NULL, 
	players TEXT NOT NULL, 
	PRIMARY KEY (owner)
);
CREATE TABLE results (
	owner VARCHAR(64) NOT NULL, 
	table_id VARCHAR(24) NOT NULL, 
	result TEXT NOT NULL, 
	is_final BOOLEAN NOT NULL, 
	PRIMARY KEY (owner, table_id)
)
 WITHOUT ROWID

;
