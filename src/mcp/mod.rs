//! The MCP server: tool calls in, text out. It does not know how anything is worked out,
//! and keeps nothing between calls.

mod tools;

use std::path::{Path, PathBuf};

use anyhow::Result;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use crate::workspace::Workspace;

const INSTRUCTIONS: &str = include_str!("../../templates/instructions.txt");

struct Server {
    folder: PathBuf,
    tools: Vec<tools::Tool>,
}

pub fn serve(folder: &Path, read_only: bool) -> Result<()> {
    Workspace::new(folder, &|_, _, _| {})?;
    let tools = tools::all().into_iter().filter(|tool| !read_only || !tool.writes).collect();
    let server = Server { folder: folder.into(), tools };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        server.serve(rmcp::transport::stdio()).await?.waiting().await?;
        Ok(())
    })
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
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

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = self.tools.iter().find(|tool| tool.listed.name == request.name) else {
            return Err(ErrorData::invalid_params(format!("there is no tool {}", request.name), None));
        };
        let (run, folder) = (tool.run.clone(), self.folder.clone());
        let arguments = serde_json::Value::Object(request.arguments.unwrap_or_default());
        let called = tokio::task::spawn_blocking(move || {
            Workspace::new(&folder, &|_, _, _| {})?.with(|view| run(view, &arguments))
        });
        // A failure reaches the agent as a result that it can act on.
        let result = match called.await.map_err(anyhow::Error::from).flatten() {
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
