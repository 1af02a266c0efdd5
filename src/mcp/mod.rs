//! The MCP server: tool calls in, text out. It does not know how anything is worked out,
//! and keeps nothing between calls but its connections.

mod tools;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListResourcesResult,
    ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse, ReadResourceResult,
    Resource, ResourceContents, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::workspace::{Format, Hosts, Report, Serving, Workspace, operations};

const INSTRUCTIONS: &str = include_str!("../../templates/instructions.txt");

const GUIDES: &str = "fieldguide://guides/";
const MARKDOWN: &str = "text/markdown";

struct Server {
    folder: PathBuf,
    hosts: Arc<Hosts>,
    tools: Vec<tools::Tool>,
}

pub fn serve(folder: &Path, serving: &Serving) -> Result<()> {
    let hosts = Arc::new(Hosts::new(serving.asked())?);
    Workspace::new(folder, &hosts, &|_, _, _| {})?;
    let server = Server { folder: folder.into(), hosts, tools: tools::chosen(serving) };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        server.serve(rmcp::transport::stdio()).await?.waiting().await?;
        Ok(())
    })
}

impl Server {
    async fn run(&self, operation: impl FnOnce(&Workspace) -> Result<Report> + Send + 'static) -> Result<Report> {
        let (folder, hosts) = (self.folder.clone(), self.hosts.clone());
        tokio::task::spawn_blocking(move || operation(&Workspace::new(&folder, &hosts, &|_, _, _| {})?)).await?
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_resources().build())
            .with_server_info(Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS.trim_end())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().map(|tool| tool.listed.clone()).collect()))
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let resource = |name: String| {
            Resource::new(format!("{GUIDES}{}", utf8_percent_encode(&name, CONTROLS)), name).with_mime_type(MARKDOWN)
        };
        Ok(ListResourcesResult::with_all_items(
            operations::guide_names(&self.folder).into_iter().map(resource).collect(),
        ))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let name =
            request.uri.strip_prefix(GUIDES).map(|name| percent_decode_str(name).decode_utf8_lossy().into_owned());
        let Some(name) = name.filter(|name| operations::guide_names(&self.folder).contains(name)) else {
            return Err(ErrorData::resource_not_found(format!("there is no guide at {}", request.uri), None));
        };
        let report =
            self.run(move |workspace| workspace.with(|view| operations::guide(view, Some(&name), Format::Text))).await;
        let text = report.map_err(|error| ErrorData::internal_error(format!("{error:#}"), None))?.output;
        Ok(ReadResourceResult::new(vec![ResourceContents::text(text, request.uri).with_mime_type(MARKDOWN)]).into())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.listed.name == request.name) else {
            return Err(ErrorData::invalid_params(format!("there is no tool {}", request.name), None));
        };
        let run = tool.run.clone();
        let arguments = serde_json::Value::Object(request.arguments.unwrap_or_default());
        // A failure reaches the agent as a result that it can act on.
        let result = match self.run(move |workspace| run(workspace, &arguments)).await {
            Ok(report) => {
                let text = ContentBlock::text(format!("{}{}", report.output, report.notes.join("\n")).trim_end());
                if report.negative && report.output.is_empty() {
                    CallToolResult::error(vec![text])
                } else {
                    CallToolResult::success(vec![text])
                }
            }
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        };
        Ok(result.into())
    }
}
